/** @import { Rejection } from "../types/generated/protocol.js" */
/** @import { Message } from "./pacer.js" */

/** Play does not wait for storage, so while that is down many may await their answers. */
const MAX_AWAITED = 1000;
const FORGOTTEN = {
  code: "FORGOTTEN",
  message: "That message is too old to say what became of it.",
};

/** The actions and commands that have been sent, and await an answer. None leaves without one. */
export class Requests {
  /** Oldest first. @type {Message[]} */
  all = [];

  /** @param {Message} request */
  add(request) {
    if (this.all.push(request) > MAX_AWAITED) this.all.shift()?.settle(FORGOTTEN);
  }

  /** Removes some, which are still owed an answer. @param {(request: Message) => boolean} isTaken */
  take(isTaken) {
    const taken = this.all.filter(isTaken);
    this.all = this.all.filter((request) => !isTaken(request));
    return taken;
  }

  /** @param {(request: Message) => boolean} isDone @param {Rejection | null} refusal */
  settle(isDone, refusal) {
    for (const { settle } of this.take(isDone)) settle(refusal);
  }

  /** @returns {Message | undefined} */
  largest() {
    return [...this.all].sort((one, other) => other.bytes - one.bytes)[0];
  }
}
