// Drives the state machine with the browser's clock, network and storage.

import { explainer } from "./explain.js";
import { TIMEOUT_MS } from "./limits.js";
import { Machine } from "./machine.js";
import { forget, load, store } from "./storage.js";
import { open, post } from "./wire.js";

/** @import { RoomClient, RoomClientOptions } from "../room-client.js" */
/** @import { Effect, Input, Request } from "./types.js" */

// Not the date, which the device's owner can set to anything.
const now = () => Math.floor(performance.now());

/**
 * Games may number their pickups. Any other value that is not text becomes the invalid empty id.
 * @param {unknown} id
 */
const asId = (id) => (typeof id === "string" || Number.isFinite(id) ? String(id) : "");

/**
 * A client that counts as a player while `isVisible()`. A screen that only watches passes a
 * function that is always false.
 * @param {RoomClientOptions} options @param {() => boolean} isVisible @returns {RoomClient}
 */
export function drive(options, isVisible) {
  const { gameId, rulesVersion, onSnapshot, onStatus } = options ?? {};
  const nonce = Math.floor(Math.random() * 2 ** 32);
  const visible = isVisible();
  const machine = new Machine(now(), { gameId, rulesVersion, nonce, visible, stored: load() });
  const lifetime = new AbortController();
  /** @type {ReturnType<typeof open>} */
  let socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** One for each request under way. @type {Set<ReturnType<typeof setTimeout>>} */
  const timeouts = new Set();
  let nickname = "";
  const explain = explainer(gameId);

  /** @param {Input} input */
  function handle(input) {
    for (const effect of machine.handle(now(), input)) perform(effect);
    clearTimeout(timer);
    const wait = machine.deadline() - now();
    if (wait < Infinity) timer = setTimeout(handle, Math.max(wait, 0), { type: "wake" });
  }

  /** @param {Effect} effect */
  function perform(effect) {
    switch (effect.type) {
      case "post":
        ask(effect.id, effect.message);
        break;
      case "open":
        socket = open(effect.socket, handle);
        break;
      case "send":
        socket?.send(effect.message);
        break;
      case "hangup":
        socket?.close();
        socket = null;
        break;
      case "store":
        store(effect.key, effect.run);
        break;
      case "forget":
        forget(effect.key);
        break;
      case "snapshot":
        later(() => onSnapshot?.(effect.snapshot, nickname));
        break;
      case "status":
        if (effect.code) explain(effect.code);
        later(() => onStatus?.(effect.status, effect.code ?? undefined));
        break;
    }
  }

  /** @param {number} id @param {Request} request */
  async function ask(id, request) {
    const controller = new AbortController();
    const timeout = setTimeout(() => controller.abort(), TIMEOUT_MS);
    timeouts.add(timeout);
    const message = await post(request, controller.signal);
    clearTimeout(timeout);
    timeouts.delete(timeout);
    if (message?.type === "session") nickname = message.nickname;
    handle({ type: "response", id, message });
  }

  /**
   * Callbacks run outside the game's call, so they may call back in, or throw, without harm.
   * @param {() => void} callback
   */
  function later(callback) {
    queueMicrotask(() => lifetime.signal.aborted || callback());
  }

  /** @param {EventTarget | undefined} target @param {string} name @param {() => Input} input */
  function listen(target, name, input) {
    target?.addEventListener?.(name, () => handle(input()), { signal: lifetime.signal });
  }

  listen(globalThis, "online", () => ({ type: "network", up: true }));
  listen(globalThis, "offline", () => ({ type: "network", up: false }));
  listen(globalThis.document, "visibilitychange", () => ({
    type: "visibility",
    visible: isVisible(),
  }));
  handle({ type: "wake" });

  return {
    startRun(run) {
      handle({ type: "startRun", runId: asId(run?.runId), seed: run?.seed });
    },
    getScoringContext: () => machine.scoringContext(now),
    recordPickup(pickup) {
      const ids = { runId: asId(pickup?.runId), pickupId: asId(pickup?.pickupId) };
      handle({ type: "recordPickup", ...ids, basePoints: pickup?.basePoints });
    },
    finishRun(result) {
      const { runId, score, durationTicks } = result ?? {};
      handle({ type: "finishRun", runId: asId(runId), score, durationTicks });
    },
    close() {
      lifetime.abort();
      handle({ type: "close" });
      for (const timeout of timeouts) clearTimeout(timeout);
    },
  };
}
