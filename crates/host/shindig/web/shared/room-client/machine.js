// The client as a pure state machine. It mirrors crates/room-client/src/client, and both must pass
// the same traces, so change them together.

import { Batches } from "./batches.js";
import { Clock } from "./clock.js";
import { Outbox } from "./io.js";
import { checkPickup, checkResult, checkStart, isId } from "./limits.js";
import { Link } from "./link.js";
import { Run } from "./run.js";

/** @import { Code, Connection, ScoringContext, Snapshot } from "../room-client.js" */
/** @import { Input, Options, Outcome, Pickup, ServerMessage } from "./types.js" */

// How many runs are kept beside the active one.
const QUEUE = 16;

/** @type {ScoringContext} */
const CALM = Object.freeze({ multiplier: 1, eventId: null });

export class Machine {
  #out = new Outbox();
  #clock = new Clock();
  #link;
  #batches;
  /** Oldest first. @type {Run[]} */
  #runs;
  /** @type {Run | null} */
  #active = null;
  /** @type {{ version: number, epoch: number } | null} */
  #newest = null;
  /** @type {{ startsAtMs: number, endsAtMs: number, context: ScoringContext } | null} */
  #surge = null;
  /** The connection that the rest has been brought in line with. @type {Connection | null} */
  #connection = null;
  /** Likewise the player. @type {string | null} */
  #playerTag = null;
  #closed = false;

  /**
   * Begins to connect. The first effects come with the first input, which may be a wake.
   * @param {number} now @param {Options} options
   */
  constructor(now, options) {
    this.#link = new Link(options, this.#out);
    this.#batches = new Batches(options.nonce, this.#link, this.#out);
    this.#runs = options.stored.map((stored) => Run.restore(stored, this.#link, this.#out));
    if (!isId(options.gameId)) this.#link.close("UNKNOWN_GAME");
    else if (!isId(options.rulesVersion)) this.#link.close("BAD_RULES_VERSION");
    else this.#link.connect(now);
  }

  /**
   * Takes one input and returns what must now be done.
   * @param {number} now @param {Input} input
   */
  handle(now, input) {
    if (!this.#closed) {
      const refusal = this.#apply(now, input);
      if (!this.#closed) this.#advance(now, refusal);
    }
    return this.#out.effects.splice(0);
  }

  /** When to send a wake; Infinity for never. */
  deadline() {
    if (this.#closed) return Infinity;
    const runs = this.#runs.map((run) => run.deadline());
    const batches = [this.#batches.flushAt(), this.#batches.resendAt()];
    return Math.min(this.#link.deadline(), ...batches, ...runs);
  }

  /**
   * Returns one of two objects made in advance, and asks the time only near a surge.
   * @param {() => number} now
   */
  scoringContext(now) {
    const surge = this.#surge;
    if (!surge || !this.#link.isOnline) return CALM;
    const time = now() + this.#clock.offset;
    return surge.startsAtMs <= time && time < surge.endsAtMs ? surge.context : CALM;
  }

  /** @param {number} now @param {Input} input @returns {Code | null} */
  #apply(now, input) {
    const link = this.#link;
    if ("socket" in input && input.socket !== link.socket) return null;
    switch (input.type) {
      case "startRun":
        this.#startRun(now, input.runId, input.seed);
        break;
      case "recordPickup": {
        const { runId, pickupId, basePoints } = input;
        return this.#recordPickup(runId, { pickupId, basePoints });
      }
      case "finishRun": {
        const { runId, score, durationTicks } = input;
        return this.#finishRun(now, runId, { score, durationTicks });
      }
      case "close":
        this.#flush(now);
        link.close(null);
        this.#closed = true;
        break;
      case "visibility":
        link.setVisible(now, input.visible);
        break;
      case "network":
        if (input.up) link.hurry(now);
        else link.fail(now);
        break;
      case "response":
        if (input.id === link.request) link.answered(now, input.message);
        else this.#runAnswered(now, input.id, input.message);
        break;
      case "opened":
        link.greet();
        break;
      case "lost":
        link.fail(now);
        break;
      case "received":
        this.#received(now, input.message);
        break;
    }
    return null;
  }

  /** @param {number} now @param {string} id @param {number} seed */
  #startRun(now, id, seed) {
    this.#flush(now);
    if (this.#active?.id !== id) this.#batches.beginRun();
    this.#active = this.#runs.find((run) => run.id === id) ?? null;
    if (this.#active) {
      this.#active.reported = null;
      return;
    }
    this.#active = new Run(id, seed, this.#link, this.#out);
    const code = checkStart(id, seed);
    if (code) this.#active.reject(code);
    this.#runs.push(this.#active);
  }

  /** @param {string} runId @param {Pickup} pickup @returns {Code | null} */
  #recordPickup(runId, pickup) {
    const code = checkPickup(pickup);
    if (code) return code;
    const run = this.#active;
    if (run?.id !== runId) return "UNKNOWN_RUN";
    const inPlay = !run.isOver && !run.result;
    const reachable = this.#link.isOnline || this.#link.connection === "connecting";
    if (inPlay && this.#batches.isNew(pickup) && reachable) this.#batches.add(run, pickup);
    return null;
  }

  /** @param {number} now @param {string} id @param {Outcome} result @returns {Code | null} */
  #finishRun(now, id, result) {
    this.#flush(now);
    const run = this.#runs.find((run) => run.id === id);
    if (!run) return "UNKNOWN_RUN";
    if (run.result || run.state === "rejected") return null;
    run.result = result;
    run.endedOnline = this.#link.isOnline;
    const code = checkResult(result);
    if (code) {
      run.reject(code);
    } else if (run.state === "registered") {
      run.enter("pending");
      // Even if the socket is down: the page may be about to go.
      run.attempt(now);
    }
    return null;
  }

  /** @param {number} now @param {number} id @param {ServerMessage | null} message */
  #runAnswered(now, id, message) {
    const run = this.#runs.find((run) => run.request === id);
    if (!run) return;
    const code = message?.type === "error" && message.code;
    if (code === "SESSION_EXPIRED" || code === "WRONG_PLAYER") this.#link.distrustSession(now);
    run.answered(now, message);
    if (run.state === "pending") this.#flush(now);
  }

  /** @param {number} now @param {ServerMessage} message */
  #received(now, message) {
    if (message.type === "snapshot") this.#takeSnapshot(now, message.snapshot);
    else if ("batchId" in message && message.batchId) this.#batches.acknowledged(message.batchId);
    else if (message.type === "error") this.#link.refused(now, message.code);
  }

  /** @param {number} now @param {Snapshot} snapshot */
  #takeSnapshot(now, snapshot) {
    const { version, progressEpoch: epoch, surge } = snapshot;
    const before = this.#newest;
    if (before && version < before.version) return;
    this.#link.heard(now, surge !== null);
    if (before && epoch !== before.epoch) this.#batches.clear();
    const isFresh = this.#clock.observe(now, snapshot.serverTimeMs);
    if (!isFresh && version === before?.version && epoch === before.epoch) return;
    this.#newest = { version, epoch };
    this.#surge = surge && {
      startsAtMs: surge.startsAtMs,
      endsAtMs: surge.endsAtMs,
      context: Object.freeze({ multiplier: 2, eventId: surge.eventId }),
    };
    this.#out.effects.push({ type: "snapshot", snapshot });
  }

  /** @param {number} now */
  #flush(now) {
    this.#batches.flush(now, this.#newest?.epoch ?? 0, this.#runs);
  }

  /**
   * Does what is due, and what follows from the last input.
   * @param {number} now @param {Code | null} refusal
   */
  #advance(now, refusal) {
    this.#link.wake(now);
    const linkChanged = this.#followLink();
    this.#settleRuns(now);
    this.#batches.prune();
    this.#batches.resend(now);
    if (this.#batches.flushAt() <= now) this.#flush(now);
    this.#report(linkChanged, refusal ?? (linkChanged ? this.#link.refusal : null));
    this.#runs = this.#runs.filter((run) => !run.isOver || run === this.#active);
  }

  /** Says whether the connection changed. */
  #followLink() {
    const { playerTag, connection } = this.#link;
    const run = this.#active;
    const playerChanged = this.#playerTag !== null && this.#playerTag !== playerTag;
    this.#playerTag = playerTag;
    if (playerChanged && (run?.state === "registering" || run?.state === "registered")) {
      run.enter("registering");
    }
    if (this.#connection === connection) return false;
    this.#connection = connection;
    if (this.#link.isOnline) {
      for (const run of this.#runs) run.hurry();
    } else {
      this.#batches.clear();
      this.#clock = new Clock();
    }
    return true;
  }

  /** @param {number} now */
  #settleRuns(now) {
    const { refusal } = this.#link;
    for (const run of this.#runs.filter(({ state }) => state === "registering")) {
      const abandoned = run !== this.#active && !run.result;
      if (refusal) run.reject(refusal);
      else if (abandoned || (run.result && run.isOutOfReach)) run.enter("local");
    }
    const queue = this.#runs.filter((run) => run !== this.#active && !run.isOver);
    queue.sort((a, b) => Number(a.result !== null) - Number(b.result !== null));
    for (const run of queue.slice(0, -QUEUE)) {
      run.reject("QUEUE_FULL");
      // Nobody is waiting to hear of a run that was never finished.
      if (!run.result) run.reported = run.state;
    }
    for (const run of this.#runs) {
      if (run.deadline() <= now) run.wake(now);
    }
  }

  /**
   * Reports older runs first and the active one last, so that even a game that shows only the
   * latest status shows the right one.
   * @param {boolean} linkChanged @param {Code | null} refusal
   */
  #report(linkChanged, refusal) {
    const changed = this.#runs.filter((run) => run.reported !== run.shownState);
    let code = refusal;
    for (const run of changed) {
      run.reported = run.shownState;
      if (run === this.#active) code ??= run.code;
      else this.#tell(run, run.code);
    }
    if (linkChanged || refusal || changed.length > 0) this.#tell(this.#active, code);
  }

  /** @param {Run | null} run @param {Code | null} code */
  #tell(run, code) {
    const { connection } = this.#link;
    const status = { connection, runId: run?.id ?? null, runState: run?.shownState ?? "local" };
    this.#out.effects.push({ type: "status", status, code });
  }
}
