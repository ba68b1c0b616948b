/** @import { Table } from "./tables.js" */
import { BitReader, check } from "./bits.js";
import { readChanges, readWhole } from "./tables.js";

/** The time comes before them. */
const MOST_VALUES = 4095;

/** Decodes frames: each value is expected to change as it did last time, and the rest is sent. */
export class FrameDecoder {
  // No array is changed once its frame is decoded, so callers and copies can share them.
  values = new Int32Array(0);
  slopes = new Int32Array(0);
  /** The last frame's entities. @type {Table[]} */
  tables = [];
  /** Each table's first unused id. @type {number[]} */
  nextIds = [];

  /**
   * @param {Uint8Array} bytes a frame, without the acknowledgement in front of it
   * @returns {Int32Array} its time and then its values
   * @throws {RangeError} if it cannot follow the last. Only a key frame is then accepted.
   */
  decode(bytes) {
    const reader = new BitReader(bytes);
    let { values, slopes, tables } = this;
    this.values = new Int32Array(0);
    this.tables = [];

    const isKey = reader.bits(1);
    const count = isKey ? reader.signed() : values.length;
    check(count > 0 && count <= 1 + MOST_VALUES);
    values = isKey ? new Int32Array(count) : values.slice();
    slopes = isKey ? new Int32Array(count) : slopes.slice();
    for (let index = 0; index < count; index++) {
      if (isKey) values[index] = reader.signed();
      slopes[index] += reader.signed();
      if (!isKey) values[index] += slopes[index];
    }

    const nextIds = [...this.nextIds];
    if (!reader.hasMore || !reader.bits(1)) tables = [];
    else if (reader.bits(1)) tables = readWhole(reader, nextIds);
    else tables = readChanges(reader, tables, nextIds);
    Object.assign(this, { values, slopes, tables, nextIds });
    return values;
  }

  /** A decoder that carries on from here by itself. */
  copy() {
    return Object.assign(new FrameDecoder(), this);
  }
}
