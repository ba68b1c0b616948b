import { backoff, isTransient, TIMEOUT_MS } from "./limits.js";

/** @import { Code, Connection } from "../room-client.js" */
/** @import { Outbox } from "./io.js" */
/** @import { Options, ServerMessage } from "./types.js" */

const HEARTBEAT_MS = 10_000;
// Three of the service's refreshes.
const SILENCE_MS = 15_000;
// In a surge the service refreshes sooner, and a network that has gone silent must not double.
const SILENCE_IN_A_SURGE_MS = 5500;
// How long a socket has to prove itself alive when the game is shown again.
const PROBE_MS = 3000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// Tabs opened together may each be given a cookie, and the browser keeps the last. Renewing the
// session soon, then ever more rarely, moves them all to that one.
const FIRST_RENEWAL_MS = 1000;
const LONGEST_RENEWAL_MS = 15 * 60_000;
// With cookies blocked every request is a new player, and no number of attempts would do.
const MISMATCHES = 4;

/** The connection: a session, then a socket, kept alive and replaced when they fail. */
export class Link {
  /** @type {Connection} */
  connection = "connecting";
  /** Why the link was closed, unless the game closed it. @type {Code | null} */
  refusal = null;
  /** @type {string | null} */
  session = null;
  /** @type {string | null} */
  playerTag = null;
  /** @type {number | null} */
  request = null;
  /** @type {number | null} */
  socket = null;
  #options;
  #out;
  #visible;
  #failures = 0;
  #mismatches = 0;
  /** When to give up on the request or socket, or, with neither, to try again. */
  #due = Infinity;
  #heartbeatAt = Infinity;
  #renewAt = Infinity;
  #renewAfter = FIRST_RENEWAL_MS;

  /** @param {Options} options @param {Outbox} out */
  constructor(options, out) {
    this.#options = options;
    this.#out = out;
    this.#visible = options.visible;
  }

  get isOnline() {
    return this.connection === "online";
  }

  deadline() {
    return Math.min(this.#due, this.#heartbeatAt, this.#renewAt);
  }

  /** @param {number} now */
  wake(now) {
    if (this.#due <= now) {
      if (this.request ?? this.socket) this.fail(now);
      else this.connect(now);
    }
    if (this.#heartbeatAt <= now) this.#beat(now);
    if (this.#renewAt <= now) {
      this.#renewAfter = Math.min(this.#renewAfter * 8, LONGEST_RENEWAL_MS);
      this.#renewAt = now + this.#renewAfter;
      this.#askForSession();
    }
  }

  /** @param {number} now */
  connect(now) {
    this.#restart(now);
    this.#askForSession();
  }

  /**
   * Renews the session early, because the service has stopped taking it.
   * @param {number} now
   */
  distrustSession(now) {
    if (this.isOnline) this.#renewAt = now;
  }

  /** @param {number} now @param {ServerMessage | null} message */
  answered(now, message) {
    this.request = null;
    if (message?.type === "session") {
      const samePlayer = this.playerTag === message.playerTag;
      this.session = message.session;
      this.playerTag = message.playerTag;
      if (this.isOnline && samePlayer) return;
      this.#restart(now);
      this.socket = this.#out.open();
    } else if (message?.type === "error" && !isTransient(message.code)) {
      this.close(message.code);
    } else if (!this.isOnline) {
      this.fail(now);
    }
  }

  greet() {
    this.#out.send({ type: "hello", session: this.session ?? "" });
  }

  /**
   * A snapshot arrived, so the socket works.
   * @param {number} now @param {boolean} isSurging
   */
  heard(now, isSurging) {
    this.#due = now + (isSurging ? SILENCE_IN_A_SURGE_MS : SILENCE_MS);
    if (this.isOnline) return;
    this.connection = "online";
    this.#failures = 0;
    this.#mismatches = 0;
    this.#renewAt = now + this.#renewAfter;
    this.#beat(now);
  }

  /** @param {number} now @param {Code} code */
  refused(now, code) {
    if (code !== "WRONG_PLAYER") this.fail(now);
    else if (++this.#mismatches < MISMATCHES) this.connect(now);
    else this.close(code);
  }

  /** @param {number} now @param {boolean} visible */
  setVisible(now, visible) {
    this.#visible = visible;
    if (visible && this.isOnline) {
      this.#due = Math.min(this.#due, now + PROBE_MS);
      this.greet();
    } else if (visible) {
      this.hurry(now);
    }
    this.#beat(now);
  }

  /**
   * Cuts short the wait before the next attempt.
   * @param {number} now
   */
  hurry(now) {
    if (this.connection === "offline") this.connect(now);
  }

  /** @param {number} now */
  fail(now) {
    if (this.connection === "closed") return;
    this.#release();
    this.connection = "offline";
    const wait = backoff(FIRST_RETRY_MS, ++this.#failures, LONGEST_RETRY_MS);
    this.#due = now + wait + Math.floor((wait * (this.#options.nonce % 1000)) / 1000);
  }

  /** @param {Code | null} refusal */
  close(refusal) {
    this.#release();
    this.connection = "closed";
    this.refusal = refusal;
  }

  #askForSession() {
    const { gameId, rulesVersion } = this.#options;
    const previous = this.session;
    this.request = this.#out.post({ type: "session", gameId, rulesVersion, previous });
  }

  /** @param {number} now */
  #beat(now) {
    const beating = this.#visible && this.isOnline;
    this.#heartbeatAt = beating ? now + HEARTBEAT_MS : Infinity;
    if (beating) this.#out.send({ type: "heartbeat" });
  }

  /** @param {number} now */
  #restart(now) {
    this.#release();
    this.#due = now + TIMEOUT_MS;
    if (this.isOnline) this.connection = "connecting";
  }

  #release() {
    if (this.socket) this.#out.effects.push({ type: "hangup" });
    this.socket = null;
    this.request = null;
    this.#due = Infinity;
    this.#heartbeatAt = Infinity;
    this.#renewAt = Infinity;
  }
}
