import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FrameDecoder } from "../../web/client/codec.js";
import { cell, key, pack, signed, unsigned, whole, width } from "./frame-bits.mjs";

const VECTORS = new URL("../../../../protocol/tests/frames.json", import.meta.url);

const wholeTables = (...tables) => [key([0]), "11", unsigned(tables.length), tables];
/** The time is as expected, and the tables' changes follow. */
const CHANGES = "0110";
const NONE = unsigned(0);
const THREE_ROWS = wholeTables(whole(1, [[1], [2], [3]]));

test("the decoder reads what the Rust encoder wrote", () => {
  let rows = 0;
  for (const stream of JSON.parse(readFileSync(VECTORS, "utf8"))) {
    const decoder = new FrameDecoder();
    for (const { hex, ...expected } of stream) {
      const [at, ...values] = decoder.decode(Buffer.from(hex, "hex"));
      const tables = decoder.tables.map(({ ids, values }) => ({ ids, values }));
      assert.deepEqual({ at, values, tables }, expected, hex);
      rows += tables.flatMap(({ ids }) => ids).length;
    }
  }
  assert.ok(rows > 100, `only ${rows} rows were compared`);
});

test("a frame that is malformed or too large is refused, and then only a key frame will do", () => {
  const empty = (rows) => [unsigned(1), width(0), unsigned(rows), "1".repeat(rows)];
  const frames = {
    "no bytes": [],
    "no time": key([]),
    "too many values": key(Array(4097).fill(0)),
    "a number of 33 bits": ["1", signed(1), unsigned(2 ** 32), "1"],
    "17 tables": wholeTables(...Array(17).fill(whole(1, []))),
    "no columns": wholeTables(whole(0, [])),
    "33 columns": wholeTables(whole(33, [])),
    "a column of 33 bits": wholeTables([unsigned(1), width(33), NONE]),
    "too many cells in all": wholeTables(empty(40_000), empty(25_537)),
    "a row that is cut short": wholeTables([unsigned(1), width(32), unsigned(1), cell(1)]),
    "a row gone that is not there": [CHANGES, unsigned(1), unsigned(3), NONE, NONE],
    "a surprise for a row that is gone": [
      CHANGES,
      unsigned(1),
      NONE,
      unsigned(1),
      unsigned(2),
      "11",
    ],
    "too many new rows, of no bits": [CHANGES, NONE, NONE, unsigned(65_534), "1", width(0)],
  };
  const steady = pack(CHANGES, NONE, NONE, NONE);
  const decoder = new FrameDecoder();
  for (const [flaw, bits] of Object.entries(frames)) {
    decoder.decode(pack(THREE_ROWS));
    decoder.decode(steady);
    assert.deepEqual(decoder.tables[0].values, [1, 2, 3]);
    assert.throws(() => decoder.decode(pack(bits)), /malformed/, flaw);
    assert.throws(() => decoder.decode(steady), /malformed/, `after ${flaw}`);
  }
  decoder.decode(pack(key([0])));
  assert.throws(() => decoder.decode(steady), /malformed/, "changes to no tables");
  decoder.decode(pack(wholeTables(empty(40_000), empty(25_536))));
  assert.equal(decoder.tables[1].ids.length, 25_536, "the limit itself is allowed");
});
