import assert from "node:assert/strict";
import { test } from "node:test";
import { characterColor, drawSeat, seatColor, seatShape, setCast } from "../../web/ui/seats.js";

globalThis.Path2D = class {};

/** The colours that a seat is painted with on a canvas. */
function fills(seat) {
  const colors = [];
  const pen = { fill: () => colors.push(pen.fillStyle) };
  for (const name of ["save", "restore", "translate", "scale", "setLineDash", "stroke"]) {
    pen[name] = () => {};
  }
  drawSeat(pen, seat, 0, 0, 12);
  return colors;
}

test("a seat looks like whoever sits in it, and a stand-in wears a mask", () => {
  assert.equal(seatShape(0), "circle");
  assert.equal(setCast([{ character: 4 }, { character: 0, standIn: true }]), true);
  assert.equal(setCast([{ character: 4 }, { character: 0, standIn: true }]), false);
  assert.deepEqual([0, 1, 2].map(seatShape), ["star", "circle", "triangle"]);
  assert.equal(seatColor(0), characterColor(4));
  assert.deepEqual(fills(0), [characterColor(4)]);
  assert.equal(fills(1)[0], characterColor(0));
  assert.equal(fills(1).length, 2);
});
