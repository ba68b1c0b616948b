/** @import { Allowance } from "../types/generated/protocol.js" */

/**
 * The part of the server's burst that may be spent ahead of time, and also the part that may be
 * unread. However the network bunches messages up, no more than the two together arrive at once.
 */
const SHARE = 0.4;
/** Allows for a clock that runs fast. */
const MARGIN = 1.01;
/** What a message and its frame add to an input, at most. */
const WRAPPING_BYTES = 64;

/** Says when the server can take another message. Costs and times are in milliseconds. */
export class Meter {
  /** Nothing is held back until the server has stated one. @type {Allowance | undefined} */
  allowance;

  /** When everything that was sent is paid for. */
  #paidAt = 0;
  #spent = 0;
  /** How much of that the server is known to have read. */
  #read = 0;
  /** How much had been spent at each ping that has no pong yet. @type {number[]} */
  #pings = [];

  /** @param {{ kind: "heading" | "action" | "command", bytes: number }} message */
  cost({ kind, bytes }) {
    if (!this.allowance) return 0;
    const forBytes = ((bytes + WRAPPING_BYTES) * 1000) / this.allowance.bytesPerSecond;
    return Math.max(this.allowance[kind], forBytes) * MARGIN;
  }

  /** @param {number} cost @returns {number} `Infinity` if a pong must come first */
  affordableAt(cost) {
    const spare = Math.max(0, this.#share() - cost);
    return this.#spent - this.#read > spare ? Infinity : this.#paidAt - spare;
  }

  /** @param {number} now @param {number} cost */
  spend(now, cost) {
    this.#paidAt = Math.max(this.#paidAt, now) + cost;
    this.#spent += cost;
  }

  /** @param {boolean} isStuck whether a message is waiting for a pong */
  needsPing(isStuck) {
    const unasked = this.#spent - (this.#pings.at(-1) ?? this.#read);
    return unasked > this.#share() / 3 || (isStuck && this.#pings.length === 0);
  }

  pinged() {
    this.#paidAt += this.allowance?.heading ?? 0;
    this.#pings.push(this.#spent);
  }

  /** The server answers pings in order, so it has read all that went before this one. */
  ponged() {
    this.#read = this.#pings.shift() ?? this.#read;
  }

  /** Each socket has an allowance of its own. */
  reset() {
    this.#paidAt = 0;
    this.#read = this.#spent;
    this.#pings = [];
  }

  #share() {
    return (this.allowance?.burst ?? 0) * SHARE;
  }
}
