/** @import { ClientMessage, Effect, Request } from "./types.js" */

/** Collects effects, and numbers requests and sockets so that late news of old ones is ignored. */
export class Outbox {
  /** @type {Effect[]} */
  effects = [];
  #lastId = 0;

  /** @param {Request} message */
  post(message) {
    this.effects.push({ type: "post", id: ++this.#lastId, message });
    return this.#lastId;
  }

  open() {
    this.effects.push({ type: "open", socket: ++this.#lastId });
    return this.#lastId;
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.effects.push({ type: "send", message });
  }
}
