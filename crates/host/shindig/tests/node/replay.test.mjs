import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../../web/replay/playback.js";

const LAYOUT = { world: [], seat: [{ name: "x", scale: 1 }] };

/** A key frame in hex, from its time and values. */
function encode(values) {
  const signed = (value) => {
    const code = (2 * value + 1).toString(2);
    return "0".repeat(code.length - 1) + code;
  };
  const bits = `1${signed(values.length)}${values.map((value) => signed(value) + signed(0)).join("")}`;
  const bytes = bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
  return Buffer.from(bytes).toString("hex");
}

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
