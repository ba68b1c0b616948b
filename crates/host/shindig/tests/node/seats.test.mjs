import assert from "node:assert/strict";
import { test } from "node:test";
import {
  characterColor,
  characterName,
  characterShape,
  drawSeat,
  seatColor,
  seatShape,
  setCast,
} from "../../web/ui/seats.js";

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

test("each of 250 characters has a look and a name of its own", () => {
  const characters = Array.from({ length: 250 }, (_, index) => index);
  const looks = characters.map((one) => characterShape(one) + characterColor(one));
  assert.equal(new Set(looks).size, 250);
  assert.equal(new Set(characters.map(characterName)).size, 250);
  assert.deepEqual([4, 20].map(characterName), ["orange star", "blue star"]);
});
