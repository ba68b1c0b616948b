/** @import { Rejection } from "../types/generated/protocol.js" */

/** The server takes this many at once, and remembers this many refusals. */
const MAX_RESENT = 40;
/** Play does not wait for storage, so while that is down many more may await their answers. */
const MAX_AWAITED = 1000;
const TOO_LATE = { code: "TOO_LATE", message: "The game moved on before that could be sent." };
const BACKED_UP = { code: "OFFLINE", message: "The server is not answering yet." };
const FORGOTTEN = {
  code: "FORGOTTEN",
  message: "That message is too old to say what became of it.",
};

/**
 * @typedef {{ input: unknown } | { command: unknown }} Body
 *
 * @typedef {object} Request
 * @property {number} [seq] given when it is first sent
 * @property {Body} body
 * @property {string | null} moment what it was meant for, unless any will do
 * @property {(refusal: Rejection | null) => void} settle
 */

/** The actions and commands that await an answer. None leaves without one. */
export class Requests {
  /** Oldest first. @type {Request[]} */
  all = [];

  /** @param {Request} request @param {boolean} isOnline @returns {boolean} whether it was taken */
  add(request, isOnline) {
    if (!isOnline && this.all.length >= MAX_RESENT) {
      request.settle(BACKED_UP);
      return false;
    }
    if (this.all.push(request) > MAX_AWAITED) this.all.shift()?.settle(FORGOTTEN);
    return true;
  }

  /** Removes some, which are still owed an answer. @param {(request: Request) => boolean} isTaken */
  take(isTaken) {
    const taken = this.all.filter(isTaken);
    this.all = this.all.filter((request) => !isTaken(request));
    return taken;
  }

  /** @param {(request: Request) => boolean} isDone @param {Rejection | null} refusal */
  settle(isDone, refusal) {
    for (const { settle } of this.take(isDone)) settle(refusal);
  }

  /**
   * Leaves only those that are to be sent on a new connection.
   * @param {number} received what the server has had already, and will only answer again
   * @param {(body: Body) => string} momentOf
   */
  thin(received, momentOf) {
    const isNew = (/** @type {Request} */ { seq = Infinity }) => seq > received;
    const hasPassed = (/** @type {Request} */ { moment, body }) =>
      moment !== null && moment !== momentOf(body);
    this.settle((one) => isNew(one) && hasPassed(one), TOO_LATE);
    // The refusal of one of these may have been lost, so no later `ack` can speak for it.
    for (const one of this.all.splice(0, this.all.length - MAX_RESENT)) {
      one.settle(isNew(one) ? BACKED_UP : FORGOTTEN);
    }
  }

  /** @returns {Request | undefined} */
  largest() {
    const bytes = (/** @type {Request} */ { body }) => new Blob([JSON.stringify(body)]).size;
    return [...this.all].sort((one, other) => bytes(other) - bytes(one))[0];
  }
}
