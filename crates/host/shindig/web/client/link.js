import { greet, hasGreeted } from "./greeting.js";

/** After this long with nothing heard, the server is pinged. */
const QUIET_MS = 3000;
/** How long an answer, or a new socket, may take. */
const TIMEOUT_MS = 3000;
/** Someone has just picked the phone up, so a dead socket is given up sooner. */
const TIMEOUT_ON_WAKE_MS = 900;
/** A greeting may be stuck on a dead connection that the browser kept, where a socket gets a new one. */
const SLOW_GREETING_MS = 1000;
const FIRST_RETRY_MS = 250;
/** A game may be waiting for this player, so the first tries, for 20 s or more, come this often. */
const EAGER_RETRY_MS = 1000;
const EAGER_RETRIES = 40;
const LONGEST_RETRY_MS = 4000;

/**
 * @typedef {object} LinkHandlers
 * @property {() => void} connecting
 * @property {() => void} opened
 * @property {(data: string | ArrayBuffer) => void} message
 * @property {() => void} lost
 * @property {() => void} [pinged]
 */

/** A WebSocket that notices when it is dead, and comes back. */
export class Link {
  #url;
  #greetingUrl;
  #handlers;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {AbortController | undefined} */
  #greeting;
  #failures = 0;
  /** Whatever is being waited for: a retry, an answer, or enough quiet to ask for one. */
  #timer = 0;
  /** After a sleep, old messages may still arrive from a socket that has since died. */
  #isInDoubt = false;
  #stop = new AbortController();

  /**
   * @param {URL} url
   * @param {URL} greetingUrl asked over HTTP before the first socket, and after any has failed
   * @param {LinkHandlers} handlers
   */
  constructor(url, greetingUrl, handlers) {
    this.#greetingUrl = greetingUrl;
    this.#url = url;
    this.#handlers = handlers;
    const options = { signal: this.#stop.signal };
    const wake = () => this.#wake();
    for (const type of ["online", "pageshow"]) addEventListener(type, wake, options);
    for (const type of ["visibilitychange", "resume"])
      document.addEventListener(type, wake, options);
    addEventListener("offline", wake, options);
    this.#wait(0, () => this.#connect());
  }

  /** @param {object} message dropped unless the socket is open */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  ping() {
    this.send({ ping: Math.round(performance.now()) });
    this.#handlers.pinged?.();
  }

  /** The server has answered, so the socket is alive and the back-off starts afresh. */
  answered() {
    this.#failures = 0;
    this.#isInDoubt = false;
    this.#waitForQuiet();
  }

  /** Gives this socket up and tries another. */
  retry() {
    if (this.#stop.signal.aborted) return;
    this.#discard();
    const longest = this.#failures < EAGER_RETRIES ? EAGER_RETRY_MS : LONGEST_RETRY_MS;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, longest);
    // Spread out, so that a restarted server does not meet everyone at once.
    this.#wait(wait * (0.5 + Math.random() / 2), () => this.#greetThenDial());
    this.#handlers.lost();
  }

  close() {
    this.#stop.abort();
    this.#discard();
  }

  /** As soon as can be, which is at once if the page has its cookie. */
  #connect() {
    if (!hasGreeted(this.#greetingUrl)) return this.#greetThenDial();
    this.#discard();
    this.#dial();
  }

  async #greetThenDial() {
    this.#discard();
    this.#greeting = new AbortController();
    const { signal } = this.#greeting;
    if (hasGreeted(this.#greetingUrl)) this.#wait(SLOW_GREETING_MS, () => this.#dialBlind());
    else this.#wait(this.#timeout(), () => this.retry());
    const isWorthDialling = await greet(this.#greetingUrl, signal);
    if (signal.aborted || this.#socket?.readyState === WebSocket.OPEN) return;
    if (!isWorthDialling) this.retry();
    else if (!this.#socket) this.#dial();
  }

  /**
   * Dials with no word from the server. A socket that went into a dead network can hang long after
   * that is back, so greetings go on, and the first to be answered brings a new socket.
   */
  #dialBlind() {
    this.#dial();
    const socket = this.#socket;
    const isStuck = () => socket === this.#socket && socket?.readyState !== WebSocket.OPEN;
    const greetAgain = async () => {
      if (!isStuck()) return;
      this.#greeting?.abort();
      this.#greeting = new AbortController();
      setTimeout(greetAgain, SLOW_GREETING_MS);
      if ((await greet(this.#greetingUrl, this.#greeting.signal)) && isStuck()) this.#connect();
    };
    setTimeout(greetAgain, SLOW_GREETING_MS);
  }

  #dial() {
    this.#isInDoubt = false;
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#handlers.opened();
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      if (!this.#isInDoubt) this.#waitForQuiet();
      this.#handlers.message(data);
    };
    this.#wait(this.#timeout(), () => this.retry());
    this.#handlers.connecting();
  }

  /** A slow network gets longer with each failure. */
  #timeout() {
    return TIMEOUT_MS * Math.min(this.#failures + 1, 4);
  }

  #waitForQuiet() {
    this.#wait(QUIET_MS, () => this.#probe(TIMEOUT_MS, () => this.retry()));
  }

  /** @param {number} timeout @param {() => void} otherwise */
  #probe(timeout, otherwise) {
    this.ping();
    this.#wait(timeout, otherwise);
  }

  #wake() {
    if (document.hidden) return;
    this.#isInDoubt = true;
    if (this.#socket) this.#probe(TIMEOUT_ON_WAKE_MS, () => this.#connect());
    else this.#connect();
  }

  /** @param {number} ms @param {() => void} then */
  #wait(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  #discard() {
    clearTimeout(this.#timer);
    this.#greeting?.abort();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = undefined;
  }
}
