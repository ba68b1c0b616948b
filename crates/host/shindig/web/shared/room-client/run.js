import { backoff, isTransient, TIMEOUT_MS } from "./limits.js";

/** @import { Code, RunState } from "../room-client.js" */
/** @import { Outbox } from "./io.js" */
/** @import { Link } from "./link.js" */
/** @import { Outcome, ServerMessage, StoredRun } from "./types.js" */

// To register, and as many again to finish.
const ATTEMPTS = 12;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;

/** One run: its registration, its completion and the retries of both. */
export class Run {
  /** @type {RunState} */
  state = "registering";
  /** @type {string | null} */
  credential = null;
  /** @type {Outcome | null} */
  result = null;
  /** If so, it waits through any outage to be registered. */
  endedOnline = false;
  /** @type {number | null} */
  request = null;
  /** Why it was rejected. @type {Code | null} */
  code = null;
  /** The state that the game last heard of. @type {RunState | null} */
  reported = null;
  #seed;
  #link;
  #out;
  #attempts = 0;
  /** When to give up on the request, or, without one, to send it. */
  #due = 0;

  /** @param {string} id @param {number} seed @param {Link} link @param {Outbox} out */
  constructor(id, seed, link, out) {
    this.id = id;
    this.#seed = seed;
    this.#link = link;
    this.#out = out;
  }

  /** @param {StoredRun} stored @param {Link} link @param {Outbox} out */
  static restore({ runId, credential, result }, link, out) {
    const state = result ? "pending" : "registered";
    const run = new Run(runId, 0, link, out);
    return Object.assign(run, { credential, result, state, reported: state });
  }

  get isOver() {
    return this.state === "local" || this.state === "submitted" || this.state === "rejected";
  }

  /** Whether it is offline and unknown to the room. If it ends so, it stays local. */
  get isOutOfReach() {
    return this.state === "registering" && this.#link.connection === "offline" && !this.endedOnline;
  }

  /** The state that the game is told of. @returns {RunState} */
  get shownState() {
    return this.isOutOfReach ? "local" : this.state;
  }

  /** Attempts are made only while online, so that a long outage does not use them up. */
  deadline() {
    const waiting = this.state === "registering" || this.state === "pending";
    return waiting && (this.request || this.#link.isOnline) ? this.#due : Infinity;
  }

  /** @param {number} now */
  wake(now) {
    if (this.request) this.answered(now, null);
    else this.attempt(now);
  }

  /**
   * Cuts short the wait before the next attempt. A registration that was under way is from before
   * the outage, and is not waited for.
   */
  hurry() {
    if (this.state === "registering") this.request = null;
    if (!this.request) this.#due = 0;
  }

  /** @param {number} now */
  attempt(now) {
    const { credential, result } = this;
    this.request = this.#out.post(
      credential && result
        ? { type: "finish", credential, ...result }
        : { type: "start", session: this.#link.session ?? "", runId: this.id, seed: this.#seed },
    );
    this.#attempts += 1;
    this.#due = now + TIMEOUT_MS;
  }

  /** @param {number} now @param {ServerMessage | null} message */
  answered(now, message) {
    this.request = null;
    if (this.state === "registering" && message?.type === "registered") {
      this.credential = message.credential;
      this.enter(this.result ? "pending" : "registered");
    } else if (this.state === "pending" && message?.type === "submitted") {
      this.enter("submitted");
    } else if (message?.type === "error" && !isTransient(message.code)) {
      this.reject(message.code);
    } else if (this.#attempts >= ATTEMPTS) {
      this.reject("RETRIES_EXHAUSTED");
    } else {
      this.#due = now + backoff(FIRST_RETRY_MS, this.#attempts, LONGEST_RETRY_MS);
    }
  }

  /** @param {Code} code */
  reject(code) {
    this.code = code;
    this.enter("rejected");
  }

  /**
   * Changes state, and keeps storage in step.
   * @param {RunState} state
   */
  enter(state) {
    const before = this.#key();
    if (before) this.#out.effects.push({ type: "forget", key: before });
    this.state = state;
    this.request = null;
    this.#attempts = 0;
    this.#due = 0;
    if (state === "registering") this.credential = null;
    const key = this.#key();
    if (key && this.credential) {
      const run = { runId: this.id, credential: this.credential, result: this.result };
      this.#out.effects.push({ type: "store", key, run });
    }
  }

  /**
   * The keys differ so that a tab that drops an old registration cannot delete the score that
   * another tab has since stored for it.
   */
  #key() {
    const isKept = this.state === "registered" || this.state === "pending";
    return isKept ? `${this.state}:${this.id}` : null;
  }
}
