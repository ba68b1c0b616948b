const SAMPLES = 8;

/**
 * The server's time. A timestamp is always late by its journey, so the one that puts the server
 * furthest ahead is the truest. Only the last few are kept, so that drift cannot build up.
 */
export class Clock {
  /** Add it to local time to get the server's. */
  offset = 0;
  /** @type {number[]} */
  #offsets = [];
  #newest = 0;

  /**
   * Takes a sample, and says whether the timestamp was newer than all before it.
   * @param {number} now @param {number} serverTime
   */
  observe(now, serverTime) {
    if (serverTime <= this.#newest) return false;
    this.#newest = serverTime;
    if (this.#offsets.push(serverTime - now) > SAMPLES) this.#offsets.shift();
    this.offset = Math.max(...this.#offsets);
    return true;
  }
}
