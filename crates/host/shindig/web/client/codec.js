/** Decodes frames: each value is expected to change as it did last time, and the rest is sent. */
export class FrameDecoder {
  #values = new Int32Array(0);
  #slopes = new Int32Array(0);

  /**
   * @param {Uint8Array} bytes a frame, without the acknowledgement in front of it
   * @returns {Int32Array} its time and then its values, valid until the next call
   */
  decode(bytes) {
    let position = 0;
    const bit = () => {
      if (position >= bytes.length * 8) throw new RangeError("The frame is cut short.");
      return (bytes[position >> 3] >> (7 - (position++ & 7))) & 1;
    };
    const signed = () => {
      let zeros = 0;
      while (!bit()) zeros++;
      let code = 1;
      while (zeros--) code = code * 2 + bit();
      return code % 2 ? (code - 1) / 2 : -code / 2;
    };

    const isKey = bit();
    if (isKey) {
      this.#values = new Int32Array(signed());
      this.#slopes = new Int32Array(this.#values.length);
    }
    for (let index = 0; index < this.#values.length; index++) {
      if (isKey) this.#values[index] = signed();
      this.#slopes[index] += signed();
      if (!isKey) this.#values[index] += this.#slopes[index];
    }
    return this.#values;
  }
}
