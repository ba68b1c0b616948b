import { BATCH_PICKUPS, BURST_PICKUPS, RUN_PICKUPS } from "./limits.js";

/** @import { Outbox } from "./io.js" */
/** @import { Link } from "./link.js" */
/** @import { Run } from "./run.js" */
/** @import { Batch, Pickup } from "./types.js" */

const INTERVAL_MS = 1000;
// A batch that the socket has not acknowledged by then goes once more, over HTTP.
const PATIENCE_MS = 2000;

/** Pickups on their way to the room. */
export class Batches {
  #nonce;
  #link;
  #out;
  #count = 0;
  /** The pickup ids of the active run. @type {Set<string>} */
  #seen = new Set();
  /** @type {{ run: Run, pickup: Pickup }[]} */
  #unsent = [];
  /**
   * Each keeps the session that it was sent under. A restarted service, which cannot know whether
   * the batch was counted, refuses that.
   * @type {{ batch: Batch, session: string | null, resendAt: number }[]}
   */
  #sent = [];
  #nextAt = 0;

  /** @param {number} nonce @param {Link} link @param {Outbox} out */
  constructor(nonce, link, out) {
    this.#nonce = nonce;
    this.#link = link;
    this.#out = out;
  }

  beginRun() {
    this.#seen.clear();
  }

  /**
   * Whether the active run is reporting this pickup for the first time.
   * @param {Pickup} pickup
   */
  isNew({ pickupId }) {
    if (this.#seen.size >= RUN_PICKUPS || this.#seen.has(pickupId)) return false;
    this.#seen.add(pickupId);
    return true;
  }

  /** @param {Run} run @param {Pickup} pickup */
  add(run, pickup) {
    if (this.#unsent.length < BURST_PICKUPS) this.#unsent.push({ run, pickup });
  }

  /** @param {string} batchId */
  acknowledged(batchId) {
    this.#sent = this.#sent.filter(({ batch }) => batch.batchId !== batchId);
  }

  clear() {
    this.#unsent = [];
    this.#sent = [];
  }

  /** Drops the pickups of runs that will never be registered. */
  prune() {
    this.#unsent = this.#unsent.filter(({ run }) => !run.isOver);
  }

  flushAt() {
    const isReady = this.#link.isOnline && this.#unsent.some(({ run }) => run.credential);
    return isReady ? this.#nextAt : Infinity;
  }

  resendAt() {
    return this.#sent[0]?.resendAt ?? Infinity;
  }

  /**
   * Sends whatever belongs to a registered run.
   * @param {number} now @param {number} epoch @param {Run[]} runs
   */
  flush(now, epoch, runs) {
    if (!this.#link.isOnline) return;
    for (const run of runs) {
      const { credential } = run;
      if (!credential) continue;
      const own = this.#unsent.filter((item) => item.run === run).map(({ pickup }) => pickup);
      while (own.length > 0) {
        const batchId = `${this.#nonce}-${++this.#count}`;
        const batch = { credential, batchId, epoch, pickups: own.splice(0, BATCH_PICKUPS) };
        this.#out.send({ type: "pickups", session: null, batch });
        this.#sent.push({ batch, session: this.#link.session, resendAt: now + PATIENCE_MS });
        this.#nextAt = now + INTERVAL_MS;
      }
    }
    this.#unsent = this.#unsent.filter(({ run }) => !run.credential);
  }

  /** @param {number} now */
  resend(now) {
    for (const { batch, session, resendAt } of this.#sent) {
      if (resendAt <= now) this.#out.post({ type: "pickups", session, batch });
    }
    this.#sent = this.#sent.filter(({ resendAt }) => resendAt > now);
  }
}
