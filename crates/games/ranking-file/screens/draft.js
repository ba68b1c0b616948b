/** @import { Input, View } from "../../types/generated/ranking-file.js" */
/** @import { GameClient } from "../../types/screen.js" */

/** A drag or a held key changes the order faster than is worth sending. */
const SEND_EVERY_MS = 150;

/** The items from first place to last. @param {number[]} ranking each item's place */
export const orderOf = (ranking) => ranking.map((_, index) => ranking.indexOf(index + 1));

/** @param {number[]} order */
const rankingOf = (order) => order.map((_, item) => order.indexOf(item) + 1);

/** The player's order: the server's, with any changes that it has not yet confirmed. */
export class Draft {
  #client;
  #changed;
  /** @type {number[]} */
  #confirmed = [];
  /** @type {number[] | null} */
  #edited = null;
  #round = 0;
  #mayRank = false;
  #isLocking = false;
  #timer = 0;

  /** @param {Pick<GameClient<Input>, "send">} client @param {() => void} changed */
  constructor(client, changed) {
    this.#client = client;
    this.#changed = changed;
  }

  get order() {
    return this.#edited ?? this.#confirmed;
  }

  /** Whether the order can still be changed. */
  get isOpen() {
    return this.#mayRank && !this.#isLocking;
  }

  /** Whether the server has yet to hear that the order is final. */
  get isLocking() {
    return this.#isLocking;
  }

  /** @param {View} view */
  follow(view) {
    const sorting = view.phase === "RANKING" || view.phase === "LOCK_IN" ? view : null;
    this.#confirmed = orderOf(sorting?.myRanking ?? []);
    this.#mayRank = Boolean(sorting?.myRanking && !sorting.hasSubmitted);
    if (!this.#mayRank || view.round !== this.#round) this.discard();
    this.#round = view.round;
  }

  /** @param {number[]} order */
  change(order) {
    this.#edited = order;
    this.#timer ||= setTimeout(() => this.#submit("RF_UPDATE_RANKING"), SEND_EVERY_MS);
  }

  lock() {
    if (!this.isOpen) return;
    this.#isLocking = true;
    this.#submit("RF_SUBMIT_RANKING");
    this.#changed();
  }

  discard() {
    this.#cancelTimer();
    this.#edited = null;
    this.#isLocking = false;
  }

  /** @param {Input["type"]} type @returns {Promise<void>} */
  async #submit(type) {
    this.#cancelTimer();
    const sent = [...this.order];
    this.#edited = sent;
    await this.#client.send({ type, ranking: rankingOf(sent) });
    // Taken or refused, the view is now the truth, unless the player has moved on.
    if (this.#edited !== sent) return;
    this.discard();
    this.#changed();
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
