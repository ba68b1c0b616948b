// The browser's client repeats the Rust client's traces. The random ones come from a program that
// `cargo test --workspace` builds; ROOM_TRACE_SEED picks others.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Machine } from "../../web/shared/room-client/machine.js";

const crate = new URL("../../../../room-client/", import.meta.url);
const GENERATOR =
  process.env.ROOM_TRACES_BIN ??
  fileURLToPath(new URL("../../target/debug/examples/traces", crate));

const parse = (text) =>
  text
    .trim()
    .split("\n\n")
    .map((trace) => trace.split("\n").map((line) => JSON.parse(line)));

/** The parts of `actual` that `expected` mentions. */
function narrow(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, i) => narrow(item, expected?.[i]));
  if (!actual || !expected || typeof expected !== "object") return actual;
  const fields = Object.entries(expected).map(([key, value]) => [key, narrow(actual[key], value)]);
  return Object.fromEntries(fields);
}

function replay([head, ...steps], view) {
  const machine = new Machine(0, head.options);
  assert.deepEqual(view(machine.handle(0, { type: "wake" }), head.effects), head.effects);
  for (const step of steps) {
    const { at, input } = step;
    const effects = machine.handle(at, input);
    const context = machine.scoringContext(() => at);
    const deadline = machine.deadline() < Infinity ? machine.deadline() : null;
    assert.deepEqual(view({ at, input, effects, context, deadline }, step), step);
  }
}

for (const trace of parse(readFileSync(new URL("tests/traces.jsonl", crate), "utf8"))) {
  test(trace[0].name, () => replay(trace, narrow));
}

test("traces generated from the Rust client are repeated exactly", (t) => {
  const seed = process.env.ROOM_TRACE_SEED ?? "1";
  const text = execFileSync(GENERATOR, [seed], { encoding: "utf8", maxBuffer: 2 ** 28 });
  const traces = parse(text);
  for (const trace of traces) replay(trace, (actual) => actual);
  t.diagnostic(`${traces.length} traces, ${traces.flat().length} steps`);
  for (const rare of ["QUEUE_FULL", "RETRIES_EXHAUSTED", "WRONG_PLAYER", '"multiplier":2']) {
    assert.ok(text.includes(rare), `the traces never reach ${rare}`);
  }
});
