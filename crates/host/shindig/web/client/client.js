/** @import { MatchView, Refusal, Rejection, ServerMessage } from "../types/generated/protocol.js" */
/** @import { Layout } from "./frames.js" */
/** @import { Kind, Merge, Message } from "./pacer.js" */
import { RoomClock } from "./clock.js";
import { FrameDecoder } from "./codec.js";
import { Frames } from "./frames.js";
import { Link } from "./link.js";
import { Pacer } from "./pacer.js";
import { applyPatch } from "./patch.js";
import { Requests } from "./requests.js";

const PROTOCOL = 1;
/** Goodbyes after which it is worth trying again. */
const PASSING = ["TIMED_OUT", "FLOODING", "UNAVAILABLE"];
const REMIND_AFTER_MS = 2000;

/**
 * @typedef {"connecting" | "syncing" | "playing" | "offline" | "replaced" | "removed"} Status
 * `syncing` is waiting for the snapshot. The last two are final, and `reason` says why.
 */

/**
 * One member's connection to a room. It knows no game and no kind of room.
 *
 * It dispatches `change` when the status or a document changes, `game` with each of the game's
 * events as its `detail`, and `notice` with what the server wants the player to know.
 * @template {{ match: Pick<MatchView, "id" | "game" | "clock"> | null, phase: string }} Room
 * @template {{ seat: number | null }} You
 */
export class Client extends EventTarget {
  /** @type {Status} */
  status = "connecting";
  /** @type {Rejection | null} */
  reason = null;
  /** @type {Room | null} */
  room = null;
  /** @type {You | null} */
  you = null;
  /** @type {any} */
  view = null;
  frames = new Frames();

  #link;
  #layoutOf;
  #clock = new RoomClock();
  #decoder = new FrameDecoder();
  #seq = 0;
  #requests = new Requests();
  #pacer = new Pacer({
    transmit: (message) => this.#transmit(message),
    ping: () => this.#link.ping(),
    momentOf: (kind) => this.#moment(kind),
  });
  #reminder = 0;
  /** @type {object | undefined} */
  #heading;

  /**
   * @param {object} options
   * @param {string} options.code
   * @param {object} options.join what this kind of room asks of a visitor
   * @param {(game: string) => Layout | null | undefined} options.layoutOf
   * @param {string} [options.assets] the version of the page's files
   * @param {string | URL} [options.base] where the server's routes are mounted
   * @param {string} [options.greeting] an uncached path under `base` that is asked before dialling
   */
  constructor({ code, join, layoutOf, assets, base = document.baseURI, greeting = "api/guest" }) {
    super();
    this.#layoutOf = layoutOf;
    const url = new URL(`api/rooms/${encodeURIComponent(code)}/socket`, base);
    url.protocol = url.protocol.replace("http", "ws");
    const tab = crypto.getRandomValues(new Uint32Array(1))[0];
    this.#link = new Link(url, new URL(greeting, base), {
      connecting: () => this.#setStatus("connecting"),
      opened: () => {
        this.#link.send({
          hello: {
            protocol: PROTOCOL,
            assets,
            tab,
            resuming: this.room !== null,
            truncates: true,
            join,
          },
        });
        this.#setStatus("syncing");
      },
      message: (data) =>
        typeof data === "string" ? this.#receive(JSON.parse(data)) : this.#frame(data),
      lost: () => this.#setStatus("offline"),
      pinged: () => this.#pacer.meter.pinged(),
    });
  }

  /** The time that the room's deadlines are in. */
  roomTime() {
    return this.#clock.now();
  }

  /** The time that the game's deadlines are in. */
  matchTime() {
    const clock = this.room?.match?.clock;
    return clock ? (clock.pausedAt ?? Math.max(0, this.roomTime() - clock.origin)) : 0;
  }

  /**
   * Sends the game an action, which applies once however often the connection drops. It waits its
   * turn while actions come faster than the game takes them, and during a pause.
   * @param {unknown} input
   * @param {{ merge?: Merge }} [options] `merge` joins it to an input that waits and also has one
   * @returns {Promise<Rejection | null>} `null` once it is stored, or else why not. After
   * `FORGOTTEN`, or the `reason` for which the client closed, it may or may not have applied.
   */
  send(input, { merge } = {}) {
    return this.#request("action", input, { merge });
  }

  /**
   * As {@link send}, for the room.
   * @param {unknown} command
   * @param {{ isTimeless?: boolean }} [options] a timeless one is sent though the phase has changed
   */
  command(command, { isTimeless = false } = {}) {
    return this.#request("command", command, { isTimeless });
  }

  /**
   * Says how the controls are held now. Only changes are sent.
   * @param {object} heading
   */
  steer(heading) {
    if (JSON.stringify(heading) === JSON.stringify(this.#heading)) return;
    this.#heading = heading;
    this.#sendHeading();
  }

  /** @param {Rejection} [reason] */
  close(reason = { code: "CLOSED", message: "The connection was closed." }) {
    this.#link.close();
    clearTimeout(this.#reminder);
    this.reason = reason;
    this.#requests.settle(() => true, reason);
    this.#pacer.close(reason);
    this.#setStatus(reason.code === "REPLACED" ? "replaced" : "removed");
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const { welcome, allowance, now, pong, room, you, view } = message;
    const { events, notice, refused, ack, bye } = message;
    const match = this.room?.match?.id;
    const phase = this.view?.phase;
    if (welcome || pong) this.#link.answered();
    if (welcome) {
      this.#seq = Math.max(this.#seq, welcome.seq);
      this.status = "playing";
      this.view = null;
    }
    if (allowance) this.#pacer.meter.allowance = allowance;
    if (now !== undefined) {
      this.#clock.hear(now);
      this.#link.ping();
    }
    if (pong) this.#clock.measure(pong.ping, pong.now);
    if (room) this.room = applyPatch(this.room, room);
    if (you) this.you = applyPatch(this.you, you);
    if (view) this.view = applyPatch(this.view, view);
    if (this.room?.match?.id !== match) {
      this.frames.clear();
      this.#heading = undefined;
      this.#pacer.forgetHeadings();
    }
    if (room) this.#followPause();
    if (welcome) this.#pacer.start(this.#requests.all.splice(0), welcome.seq);
    if (pong) this.#pacer.ponged();
    // A game may have refused or dropped what the player is still holding.
    if (welcome || this.view?.phase !== phase) this.#sendHeading();
    if (room || you || view) this.dispatchEvent(new Event("change"));
    for (const detail of events ?? []) this.dispatchEvent(new CustomEvent("game", { detail }));
    if (notice) this.dispatchEvent(new CustomEvent("notice", { detail: notice }));
    if (refused) this.#hearRefusal(refused);
    if (ack !== undefined)
      this.#requests.settle(({ seq }) => seq !== undefined && seq <= ack, null);
    if (bye) this.#hearGoodbye(bye);
  }

  /** @param {Refusal} refusal */
  #hearRefusal(refusal) {
    for (const request of this.#requests.take(({ seq }) => seq === refusal.seq)) {
      if (refusal.code === "PAUSED" && request.kind === "action") {
        this.#pacer.hold(request);
        this.#remindLater();
      } else request.settle(refusal);
    }
  }

  /** Most pauses let actions through, so only a refusal makes them wait. */
  #followPause() {
    if (typeof this.room?.match?.clock.pausedAt !== "number") this.#pacer.resume();
  }

  /** @param {Rejection} bye */
  #hearGoodbye(bye) {
    const largest = this.#requests.largest();
    // Sent again, it would close the next connection too.
    const isToBlame = bye.code === "MESSAGE_TOO_LARGE" && largest !== undefined;
    if (isToBlame) this.#requests.settle((request) => request === largest, bye);
    if (isToBlame || PASSING.includes(bye.code)) this.#link.retry();
    else this.close(bye);
  }

  /** @param {ArrayBuffer} data */
  #frame(data) {
    const values = this.#decoder.decode(new Uint8Array(data, 1));
    const layout = this.room?.match && this.#layoutOf(this.room.match.game);
    if (layout) this.frames.push(layout, values, performance.now(), this.#decoder.tables);
  }

  /** @type {Pacer["request"]} */
  #request(kind, value, options) {
    return this.reason ? Promise.resolve(this.reason) : this.#pacer.request(kind, value, options);
  }

  /** A vote meant for one question must not land on the next. @param {Kind} kind */
  #moment(kind) {
    const inMatch = this.view?.moment ?? [this.view?.phase, this.view?.endsAt];
    return JSON.stringify([this.room?.match?.id, kind === "action" ? inMatch : this.room?.phase]);
  }

  /** @param {Message} message */
  #transmit(message) {
    message.seq ??= ++this.#seq;
    this.#write(message);
    if (message.kind !== "heading") this.#requests.add(message);
    if (message.kind === "action") this.#remindLater();
  }

  /** @param {Message} message */
  #write({ seq, tick, kind, json }) {
    this.#link.send({ seq, tick, [kind === "command" ? "command" : "input"]: JSON.parse(json) });
  }

  #remindLater() {
    clearTimeout(this.#reminder);
    this.#reminder = setTimeout(() => this.#remind(), REMIND_AFTER_MS);
  }

  /** A heading that went by `send` gets no `ack` until it is repeated. */
  #remind() {
    const newest = this.#requests.all.at(-1);
    if (newest && this.status === "playing") {
      const { meter } = this.#pacer;
      meter.spend(performance.now(), meter.cost(newest));
      this.#write(newest);
    }
    // A pause may have been too short to show.
    this.#followPause();
  }

  #sendHeading() {
    const canSteer = this.status === "playing" && this.you?.seat !== null;
    if (!canSteer || !this.#heading) return;
    // The server reads once a frame. With the tick, a key counts for as long as it was held.
    this.#pacer.steer(this.#heading, this.frames.matchTime());
  }

  /** @param {Exclude<Status, "playing">} status */
  #setStatus(status) {
    this.status = status;
    this.#pacer.stop();
    this.dispatchEvent(new Event("change"));
  }
}
