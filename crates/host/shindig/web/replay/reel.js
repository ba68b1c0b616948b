import { FrameDecoder } from "../client/codec.js";

/** A decoder is kept at one frame in this many. Every frame's entities would fill a phone's memory. */
const KEPT_EVERY = 100;

/** A replay's frames, which stay encoded until they are wanted, in any order. */
export class Reel {
  /** Each frame's match time. @type {number[]} */
  times = [];
  #frames;
  /** @type {FrameDecoder[]} */
  #kept = [];
  #decoder = new FrameDecoder();
  #decoded = 0;

  /** @param {string[]} frames in hex */
  constructor(frames) {
    this.#frames = frames.map(bytesOf);
    for (const bytes of this.#frames) {
      if (this.#decoded++ % KEPT_EVERY === 0) this.#kept.push(this.#decoder.copy());
      this.times.push(this.#decoder.decode(bytes)[0]);
    }
  }

  /** An entity has the same id however its frame is reached. @param {number} index */
  frame(index) {
    const nearest = Math.floor(index / KEPT_EVERY);
    if (this.#decoded > index + 1 || this.#decoded < nearest * KEPT_EVERY) {
      this.#decoded = nearest * KEPT_EVERY;
      this.#decoder = this.#kept[nearest].copy();
    }
    while (this.#decoded <= index) this.#decoder.decode(this.#frames[this.#decoded++]);
    const { values, tables } = this.#decoder;
    return { values, tables };
  }
}

/** @param {string} hex */
const bytesOf = (hex) =>
  new Uint8Array(hex.length / 2).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
