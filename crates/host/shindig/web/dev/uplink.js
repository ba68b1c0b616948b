// Sends a device's inputs as a party's page would, and tells the author when a limit holds them up.

/** @import { Message } from "../client/pacer.js" */
/** @import { Device, Limits } from "./trial.js" */
import { Pacer } from "../client/pacer.js";

/** A player would feel this. */
const LONG_WAIT_MS = 250;
const ENVELOPE_BYTES = '{"seq":1000,"input":}'.length;
const NO_SEAT = { code: "NOT_PLAYING", message: "You have no seat in a match." };

/**
 * @param {Device} device
 * @param {() => string} momentOf
 */
export function openUplink(device, momentOf) {
  const { trial } = device;
  const { allowance, messageBytes, messageTooLarge } = /** @type {Limits} */ (trial.limits);
  const pacer = new Pacer({ transmit, ping, momentOf });
  pacer.meter.allowance = allowance;
  pacer.start();
  return pacer;

  function ping() {
    pacer.meter.pinged();
    setTimeout(() => pacer.ponged(), trial.lag);
  }

  /** @param {Message} message */
  async function transmit(message) {
    const { kind, json, bytes, settle } = message;
    if (isHeldUp(message)) {
      device.note(
        `Inputs are waiting their turn. A player may send ${trial.game.inputsPerSecond} actions ` +
          `and ${allowance.bytesPerSecond} bytes a second. Give client.send a merge, send less, ` +
          "or raise inputs_per_second in the game's INFO.",
      );
    }
    if (bytes + ENVELOPE_BYTES > messageBytes) {
      device.note(
        `An input did not fit in a message of ${messageBytes} bytes. In a party, that also ` +
          "breaks the connection. Send it in pieces.",
      );
      return settle(messageTooLarge);
    }
    if (device.seat === null) {
      device.note(
        "It has no seat, so it cannot send inputs. Draw no controls when client.seat is null.",
      );
      return settle(NO_SEAT);
    }
    const refusal = await trial.send({ [kind]: [device.seat, json] });
    if (refusal?.code === "INPUT_TOO_LARGE") {
      device.note(`${refusal.message} Send it in pieces, or raise max_input_bytes in INFO.`);
    }
    settle(refusal);
  }

  /** By the allowance, that is, and not by a busy computer or the added lag. @param {Message} message */
  function isHeldUp(message) {
    const now = performance.now();
    const nextAt = pacer.meter.affordableAt(pacer.meter.cost(message));
    return now - message.madeAt > LONG_WAIT_MS && nextAt > now && nextAt < Infinity;
  }
}
