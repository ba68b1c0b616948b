/** @param {boolean} isSound */
export function check(isSound) {
  if (!isSound) throw new RangeError("The frame is malformed.");
}

/** Reads a frame's numbers, most significant bit first. */
export class BitReader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get hasMore() {
    return this.#position < this.#bytes.length * 8;
  }

  /** @param {number} width */
  bits(width, value = 0) {
    const end = this.#position + width;
    check(end <= this.#bytes.length * 8);
    for (let at = this.#position; at < end; at++) {
      value = value * 2 + ((this.#bytes[at >> 3] >> (7 - (at & 7))) & 1);
    }
    this.#position = end;
    return value;
  }

  unsigned(most = 2 ** 32 - 1) {
    let zeros = 0;
    while (!this.bits(1)) zeros++;
    const value = this.bits(zeros, 1) - 1;
    check(value <= most);
    return value;
  }

  /** @param {number} [width] without one, the number says its own length */
  signed(width) {
    const zigzag = width === undefined ? this.unsigned() : this.bits(width);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
