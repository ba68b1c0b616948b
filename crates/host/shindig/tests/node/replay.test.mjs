import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../../web/replay/playback.js";
import { cell, key, pack, signed, unsigned, whole } from "./frame-bits.mjs";

const LAYOUT = { world: [], seat: [{ name: "x", scale: 1 }] };

const encode = (values) => pack(key(values)).toString("hex");

/** A second player joins at 150 ms, between two frames. */
function playback() {
  const frames = [
    [0, 1],
    [66, 2],
    [133, 3],
    [200, 4, 50],
    [266, 5, 51],
    [333, 6, 52],
  ].map(encode);
  const views = [
    [0, [{ players: 1 }]],
    [150, [{ players: 2 }]],
  ];
  return new Playback({ views, events: [], frames }, LAYOUT);
}

const drawn = ({ frames }) => frames.between().to.seats.map(({ x }) => x);

test("a seek draws everyone who is in the view, however lately they joined", () => {
  const replay = playback();
  for (const [time, places] of [
    [149, [3]],
    [150, [4, 50]],
    [210, [4, 50]],
    [0, [1]],
  ]) {
    replay.seek(time);
    assert.deepEqual(drawn(replay), places, `at ${time}`);
    assert.equal(replay.view.players, places.length);
  }
});

test("playing on from a seek never goes back a frame", () => {
  const replay = playback();
  replay.seek(150);
  const seen = [160, 210, 310, 500].map((time) => {
    replay.advance(time);
    return drawn(replay)[0];
  });
  assert.deepEqual(seen, [4, 4, 5, 6]);
});

test("a growing list is right after any seek, and its items keep their identity", () => {
  const grow = (index) => [index + 1, { length: [index + 1], [index]: [{ index }] }];
  const views = [[0, [[]]], ...Array.from({ length: 1000 }, (_, index) => grow(index))];
  const replay = new Playback({ views, events: [], frames: [] }, null);
  replay.seek(1000);
  const whole = replay.view;
  for (const time of [999, 0, 99, 100, 101, 750, 298, 299, 1000]) {
    replay.seek(time);
    const { view } = replay;
    assert.equal(view.length, time);
    assert.ok(view.every((item, index) => item === whole[index] && item.index === index));
    assert.equal(replay.view, view, "a screen is not updated while nothing changes");
  }
});

test("entities are right after any seek, and keep their ids", () => {
  // Each frame, 50 ms after the last, drops the oldest of two rows and adds one that holds its number.
  const change = (index) => [
    ["0", signed(index === 1 ? 50 : 0), "10"],
    [unsigned(1), unsigned(0), unsigned(0), unsigned(1), "0", cell(index)],
  ];
  const first = [key([0]), "11", unsigned(1), whole(1, [[-1], [0]])];
  const frames = Array.from({ length: 350 }, (_, index) => pack(index ? change(index) : first));
  const entities = [{ name: "coins", fields: [{ name: "x", scale: 1, kind: "float" }] }];
  const timeline = { views: [], events: [], frames: frames.map((it) => it.toString("hex")) };
  const replay = new Playback(timeline, { world: [], seat: [], entities });
  const check = (index) =>
    assert.deepEqual(replay.frames.newest.entities.coins, [
      { id: index, x: index - 1 },
      { id: index + 1, x: index },
    ]);
  for (const index of [349, 0, 99, 100, 101, 98, 250, 250, 199]) {
    replay.seek(50 * index);
    check(index);
  }
  for (const index of [200, 203, 320]) {
    replay.advance(50 * index);
    check(index);
  }
});
