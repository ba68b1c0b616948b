/** @import { Rejection } from "../types/generated/protocol.js" */
import { Meter } from "./meter.js";

/** Actions may wait that take this long to send, and as many commands. */
const MAX_BACKLOG_MS = 30_000;
/** Holds even before the server has said what a message costs. */
const MAX_WAITING = 5000;
/** A shorter wait is no worse than a slow network, so the server judges whether it is too late. */
const LONG_WAIT_MS = 1000;
/** Inputs that can be merged go this far apart, which still looks like steady movement. */
const MERGE_MS = 50;
/** Two taps. A shaking finger builds up no more lag than this. */
const MAX_HEADINGS = 4;
const HEADINGS_KEPT = 16;

const UNSENDABLE = { code: "MALFORMED_MESSAGE", message: "That cannot be written as JSON." };
const TOO_LATE = { code: "TOO_LATE", message: "The game moved on before that could be sent." };
const TOO_FAST = { code: "RATE_LIMITED", message: "Too much is waiting to be sent." };
const OFFLINE = { code: "OFFLINE", message: "The server is not answering yet." };

/**
 * @typedef {"heading" | "action" | "command"} Kind
 * @typedef {(waiting: any, next: any) => unknown} Merge gives one input for both, or `null`
 *
 * @typedef {object} Message
 * @property {number} id rises in the order in which they were made
 * @property {Kind} kind
 * @property {string} json the input or the command
 * @property {number} bytes
 * @property {number} madeAt
 * @property {string | null} moment what it was meant for, unless any will do
 * @property {Promise<Rejection | null>} answer
 * @property {(refusal: Rejection | null) => void} settle
 * @property {Merge} [merge]
 * @property {number} [tick]
 * @property {number} [seq] given when it is first sent
 */

/** Keeps messages in order until the server's allowance has room for them. It knows no socket. */
export class Pacer {
  meter = new Meter();

  #transmit;
  #ping;
  #momentOf;
  /** @type {Message[]} */
  #waiting = [];
  #made = 0;
  #isOpen = false;
  #isPaused = false;
  /** The highest `seq` that the server had when the connection began. */
  #received = 0;
  #mergedAt = -Infinity;
  /** The newest heading, after those that it follows or has replaced. @type {(string | undefined)[]} */
  #headings = [];
  #timer = 0;

  /**
   * @param {object} handlers
   * @param {(message: Message) => void} handlers.transmit sends it, and has it settled in the end
   * @param {() => void} handlers.ping calls `meter.pinged`, and {@link ponged} when the answer comes
   * @param {(kind: Kind) => string | null} [handlers.momentOf] what such a message is meant for now
   */
  constructor({ transmit, ping, momentOf = () => null }) {
    this.#transmit = transmit;
    this.#ping = ping;
    this.#momentOf = momentOf;
  }

  /**
   * @param {"action" | "command"} kind
   * @param {unknown} value
   * @param {{ merge?: Merge, isTimeless?: boolean }} [options]
   * @returns {Promise<Rejection | null>}
   */
  request(kind, value, { merge, isTimeless = false } = {}) {
    const json = write(value);
    if (json === undefined) return Promise.resolve(UNSENDABLE);
    const moment = isTimeless ? null : this.#momentOf(kind);
    const message = { ...this.#make(kind, json), moment, merge };
    const last = this.#waiting.at(-1);
    if (last && this.#merge(last, message)) return last.answer;
    if (this.#isFull(kind)) return Promise.resolve(this.#isOpen ? TOO_FAST : OFFLINE);
    this.#waiting.push(message);
    this.#flush();
    return message.answer;
  }

  /**
   * Replaces a heading that waits, unless this one goes back to an earlier one and so ends a tap.
   * @param {unknown} heading @param {number} [tick]
   */
  steer(heading, tick) {
    const json = JSON.stringify(heading);
    const last = this.#waiting.slice(-MAX_HEADINGS).map(({ kind }) => kind === "heading");
    const hasRoom = last.filter(Boolean).length < MAX_HEADINGS;
    const endsTap = this.#headings.some((earlier) => earlier === undefined || earlier === json);
    if (last.at(-1) && !(endsTap && hasRoom)) this.#waiting.pop();
    else this.#headings = [this.#headings.at(-1)];
    this.#headings = [...this.#headings, json].slice(-HEADINGS_KEPT);
    this.#waiting.push({ ...this.#make("heading", json), tick });
    this.#flush();
  }

  forgetHeadings() {
    this.#waiting = this.#waiting.filter(({ kind }) => kind !== "heading");
    this.#headings = [];
  }

  /**
   * A connection has begun.
   * @param {Message[]} [unanswered] what the last one carried, to be sent again
   * @param {number} [received] the highest `seq` that the server has had, and will only answer again
   */
  start(unanswered = [], received = 0) {
    this.#isOpen = true;
    this.#received = received;
    this.#putBack(unanswered);
    this.#dropLate();
    this.#flush();
  }

  /** The connection is lost. */
  stop() {
    this.#isOpen = false;
    clearTimeout(this.#timer);
    this.meter.reset();
    this.forgetHeadings();
  }

  /** Gives every message that waits this answer. @param {Rejection} reason */
  close(reason) {
    this.stop();
    for (const { settle } of this.#waiting.splice(0)) settle(reason);
  }

  ponged() {
    this.meter.ponged();
    this.#flush();
  }

  /** The match is running, so the actions that a pause has held can go. */
  resume() {
    if (this.#isPaused) this.#dropLate();
    this.#isPaused = false;
    this.#flush();
  }

  /**
   * Takes back an action that a pause has refused. Later actions wait behind it, and let other
   * messages by. None may join it, since some may be on their way back too.
   * @param {Message} action
   */
  hold(action) {
    this.#isPaused = true;
    this.#putBack([{ ...action, seq: undefined, merge: undefined }]);
  }

  /** @param {Kind} kind @param {string} json @returns {Message} */
  #make(kind, json) {
    /** @type {Message["settle"]} */
    let settle = () => {};
    const answer = new Promise((resolve) => {
      settle = resolve;
    });
    const madeAt = performance.now();
    return {
      id: ++this.#made,
      kind,
      json,
      bytes: size(json),
      madeAt,
      moment: null,
      answer,
      settle,
    };
  }

  /** @param {Message} last @param {Message} next @returns {boolean} whether `last` now holds both */
  #merge(last, { json, merge, moment }) {
    if (!merge || !last.merge || last.seq !== undefined || last.moment !== moment) return false;
    try {
      const both = write(merge(JSON.parse(last.json), JSON.parse(json)) ?? undefined);
      if (both === undefined || size(both) > (this.meter.allowance?.inputBytes ?? 0)) return false;
      Object.assign(last, { json: both, bytes: size(both) });
      return true;
    } catch (error) {
      reportError(error);
      return false;
    }
  }

  /** @param {Kind} kind */
  #isFull(kind) {
    const alike = this.#waiting.filter((message) => message.kind === kind);
    const backlog = alike.reduce((sum, message) => sum + this.meter.cost(message), 0);
    return backlog >= MAX_BACKLOG_MS || alike.length >= MAX_WAITING;
  }

  /**
   * The server takes a number below its highest for a repeat. So those with numbers go first, and
   * an action that others may pass gives its number up.
   * @param {Message[]} messages
   */
  #putBack(messages) {
    this.#waiting.push(...messages);
    for (const message of this.#waiting) {
      if (this.#isPaused && message.kind === "action" && this.#isNew(message)) delete message.seq;
    }
    const place = (/** @type {Message} */ { seq = Number.MAX_VALUE }) => seq;
    this.#waiting.sort((one, other) => place(one) - place(other) || one.id - other.id);
  }

  /** @param {Message} message */
  #isNew({ seq = Infinity }) {
    return seq > this.#received;
  }

  /** @param {Message} message */
  #isLate(message) {
    const { moment, kind } = message;
    return this.#isNew(message) && moment !== null && moment !== this.#momentOf(kind);
  }

  #dropLate() {
    const late = new Set(this.#waiting.filter((message) => this.#isLate(message)));
    this.#waiting = this.#waiting.filter((message) => !late.has(message));
    for (const { settle } of late) settle(TOO_LATE);
  }

  #flush() {
    clearTimeout(this.#timer);
    if (!this.#isOpen) return;
    const now = performance.now();
    const due = this.#sendUntil(now);
    if (Number.isFinite(due)) {
      this.#timer = setTimeout(() => this.#flush(), Math.ceil(Number(due) - now));
    }
    if (this.meter.needsPing(due === Infinity)) this.#ping();
  }

  /** @param {number} now @returns {number | undefined} when the next message can go */
  #sendUntil(now) {
    const mayGo = (/** @type {Message} */ { kind, seq }) =>
      !this.#isPaused || kind !== "action" || seq !== undefined;
    for (let next = this.#waiting.find(mayGo); next; next = this.#waiting.find(mayGo)) {
      const cost = this.meter.cost(next);
      const mayGrow = next.merge && next === this.#waiting.at(-1);
      const due = Math.max(this.meter.affordableAt(cost), mayGrow ? this.#mergedAt + MERGE_MS : 0);
      if (due > now) return due;
      this.#waiting.splice(this.#waiting.indexOf(next), 1);
      if (now - next.madeAt > LONG_WAIT_MS && this.#isLate(next)) {
        next.settle(TOO_LATE);
        continue;
      }
      if (next.merge) this.#mergedAt = now;
      this.meter.spend(now, cost);
      this.#transmit(next);
    }
  }
}

/** @param {unknown} value @returns {string | undefined} */
function write(value) {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

/** @param {string} json */
const size = (json) => new TextEncoder().encode(json).length;
