import assert from "node:assert/strict";
import { test } from "node:test";
import { applyPatch } from "../../web/client/patch.js";

test("an array is patched, lengthened and shortened, and keeps its other items", () => {
  const old = Object.freeze([{ n: 0 }, { n: 1 }, { n: 2 }]);
  const longer = applyPatch(old, { 1: { n: [7] }, 3: [null], 4: ["x"] });
  assert.deepEqual(longer, [{ n: 0 }, { n: 7 }, { n: 2 }, null, "x"]);
  const shorter = applyPatch(old, { length: [2], 1: ["y"] });
  assert.deepEqual(shorter, [{ n: 0 }, "y"]);
  assert.ok(longer[0] === old[0] && shorter[0] === old[0]);
});

test("a run is removed from an array before its other items are patched", () => {
  const old = Object.freeze(["a", "b", "c", { n: 3 }]);
  assert.deepEqual(applyPatch(old, { 1: { n: [7] }, remove: [1, 2] }), ["a", { n: 7 }]);
});

test("in an object, length is a key like any other", () => {
  assert.deepEqual(applyPatch({ length: 5, a: 1 }, { length: [0] }), { length: 0, a: 1 });
});
