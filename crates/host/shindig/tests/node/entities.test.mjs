import assert from "node:assert/strict";
import { test } from "node:test";
import { entitiesAt } from "../../web/action/entities.js";
import { Frames } from "../../web/client/frames.js";

const fields = [
  { name: "x", scale: 4, kind: "float" },
  { name: "aim", scale: 1, kind: "whole" },
  { name: "isHurt", scale: 1, kind: "flag" },
];
const LAYOUT = { world: [], seat: [], entities: [{ name: "birds", fields }] };

/** Frames that are 100 ms apart. Each is a list of `[id, ...values]`. */
function framesOf(...tables) {
  const frames = new Frames();
  for (const [index, rows] of tables.entries()) {
    const ids = rows.map(([id]) => id);
    const values = rows.flatMap((row) => row.slice(1));
    const { isRenumbered } = rows;
    frames.push(LAYOUT, [100 * index], 100 * index, [{ ids, values, isRenumbered }]);
  }
  return frames;
}

const birdsAt = (frames, time, laps) => entitiesAt(frames.between(0, time), "birds", laps);
const sketch = (birds) => birds.map(({ x, appeared }) => `${x} at ${appeared}`);

test("a frame has its rows by name, scaled", () => {
  assert.deepEqual(framesOf([[3, 10, 7, 1]]).newest.entities, {
    birds: [{ id: 3, x: 2.5, aim: 7, isHurt: true }],
  });
});

test("floats are blended, other fields step, and an angle goes the short way", () => {
  const frames = framesOf([[0, 0, 350, 0]], [[0, 400, 30, 1]]);
  assert.deepEqual(birdsAt(frames, 25), [
    { id: 0, x: 25, aim: 30, isHurt: true, appeared: 1, isGone: false },
  ]);
  assert.equal(birdsAt(frames, 25, { aim: 360 })[0].aim, 0);
  assert.equal(birdsAt(frames, 150)[0].x, 150, "the present carries the movement on");
});

test("what takes another's place in the table fades in where it is, as the other fades out", () => {
  const bird = (id, x) => [id, 4 * x, 0, 0];
  const frames = framesOf([bird(0, 10), bird(1, 20)], [bird(1, 60), bird(2, 900)]);
  assert.deepEqual(sketch(birdsAt(frames, 25)), ["10 at 0.75", "30 at 1", "900 at 0.25"]);
  assert.deepEqual(
    birdsAt(frames, 25).map(({ isGone }) => isGone),
    [true, false, false],
  );
  assert.deepEqual(sketch(birdsAt(frames, 150)), ["80 at 1", "900 at 1"]);
});

test("what comes back into view does not glide from where it was last seen", () => {
  const frames = framesOf([[0, 40, 0, 0]], [], [[1, 2000, 0, 0]]);
  const seen = [50, 100, 150, 200].map((time) => sketch(birdsAt(frames, time)));
  assert.deepEqual(seen, [["10 at 0.5"], [], ["500 at 0.5"], ["500 at 1"]]);
});

test("nothing fades or is doubled when a key frame renumbers every row", () => {
  const renumbered = Object.assign([[1, 80, 0, 0]], { isRenumbered: true });
  const frames = framesOf([[0, 40, 0, 0]], renumbered, [[1, 120, 0, 0]]);
  const seen = [0, 50, 100, 150].map((time) => sketch(birdsAt(frames, time)));
  assert.deepEqual(seen, [["10 at 1"], ["20 at 1"], ["20 at 1"], ["25 at 1"]]);
});

test("there are no rows before the first frame, and a misspelled table is named", () => {
  assert.deepEqual(birdsAt(new Frames(), 0), []);
  assert.throws(() => entitiesAt(framesOf([]).between(), "brids"), /"brids"/);
});
