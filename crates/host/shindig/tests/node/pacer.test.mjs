// The pacer against a stand-in for the server's allowance, on a clock that tests move.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Pacer } from "../../web/client/pacer.js";

const FAST = {
  burst: 2400,
  heading: 4,
  action: 7,
  command: 40,
  bytesPerSecond: 64_000,
  inputBytes: 4096,
};
/** Three messages at once, and then one every 101 ms. */
const SLOW = { ...FAST, burst: 1000, heading: 0, action: 100, command: 100 };

/** The server stores what it reads, and fails the test at a flood. */
function connect(t, allowance = FAST) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const line = { now: 0, isStalled: false, moment: "first", read: [], bytes: 0 };
  t.mock.method(performance, "now", () => line.now);
  const inFlight = [];
  let paidAt = 0;
  const charge = (kind) => {
    paidAt = Math.max(paidAt, line.now) + allowance[kind];
    assert.ok(paidAt - line.now <= allowance.burst, "it flooded");
  };
  const read = ({ kind, json, bytes, settle }) => {
    charge(kind);
    line.read.push(JSON.parse(json));
    line.bytes += bytes;
    settle(null);
  };
  const pong = () => {
    charge("heading");
    line.pacer.ponged();
  };
  line.pacer = new Pacer({
    transmit: (message) => inFlight.push(() => read(message)),
    ping() {
      line.pacer.meter.pinged();
      inFlight.push(pong);
    },
    momentOf: () => line.moment,
  });
  line.pacer.meter.allowance = allowance;
  line.pacer.start();
  line.pass = (ms) => {
    for (const until = line.now + ms; line.now < until; ) {
      if (!line.isStalled) for (const arrive of inFlight.splice(0)) arrive();
      line.now++;
      t.mock.timers.tick(1);
    }
  };
  line.send = (input, options) => line.pacer.request("action", input, options);
  let points = 0;
  /** Sends 120 points a second, each in a list of its own, and gives their answers. */
  line.draw = (seconds, options) =>
    range(seconds * 120).map((step) => {
      const answer = line.send([points++], options);
      line.pass([8, 8, 9][step % 3]);
      return answer;
    });
  return line;
}

const range = (count) => [...Array(count).keys()];
const codes = async (answers) => (await Promise.all(answers)).map((why) => why?.code ?? "stored");
const merge = (waiting, next) => [...waiting, ...next];

describe("actions", () => {
  test("at the game's full rate never wait", (t) => {
    const line = connect(t);
    line.draw(60);
    assert.deepEqual(line.read.flat(), range(7200));
  });

  test("that a stalled network delivers all at once are no flood", (t) => {
    const line = connect(t);
    for (const isStalled of [true, false, true, false]) {
      line.isStalled = isStalled;
      line.draw(isStalled ? 5 : 1);
    }
    line.pass(8000);
    assert.deepEqual(line.read.flat(), range(1440));
  });

  test("that are made through a restart all go afterwards", (t) => {
    const line = connect(t);
    line.pacer.stop();
    line.draw(10);
    line.pacer.start();
    line.draw(1);
    line.pass(9000);
    assert.deepEqual(line.read.flat(), range(1320));
  });

  test("that are long keep to the rate of bytes", (t) => {
    const line = connect(t);
    for (const _ of range(200)) line.send("x".repeat(4000));
    line.pass(9000);
    assert.ok(line.bytes > 8 * 64_000 && line.bytes < 10 * 64_000, `${line.bytes}`);
  });

  test("are refused past half a minute's worth, which leaves room for commands", async (t) => {
    const line = connect(t, SLOW);
    const answers = range(302).map((number) => line.send(number));
    answers.push(line.pacer.request("command", "leave"));
    line.pass(31_000);
    assert.deepEqual((await codes(answers)).slice(300), ["stored", "RATE_LIMITED", "stored"]);
    assert.deepEqual(line.read, [...range(301), "leave"]);
  });

  test("that wait for long do not land in the next moment", async (t) => {
    const line = connect(t, SLOW);
    const answers = range(20).map((number) => line.send(number));
    line.moment = "second";
    line.pass(2000);
    assert.deepEqual(line.read, range(13));
    assert.deepEqual(new Set(await codes(answers.slice(13))), new Set(["TOO_LATE"]));
  });
});

describe("merging", () => {
  test("sends the first point at once, then 20 inputs a second, and answers everyone", async (t) => {
    const line = connect(t);
    const answers = line.draw(10, { merge });
    line.pass(50);
    assert.deepEqual([line.read[0], line.read.length], [[0], 201]);
    assert.deepEqual(line.read.flat(), range(1200));
    assert.deepEqual(new Set(await codes(answers)), new Set(["stored"]));
  });

  test("fills an input up to the game's limit in bytes", (t) => {
    const line = connect(t, { ...FAST, inputBytes: 11 });
    line.pacer.stop();
    for (const _ of range(7)) line.send("李", { merge: (waiting, next) => waiting + next });
    line.pacer.start();
    line.pass(100);
    assert.deepEqual(line.read, ["李李李", "李李李", "李"]);
  });

  test("crosses no plain input, no new moment and no null", (t) => {
    const line = connect(t);
    line.pacer.stop();
    line.send([0], { merge });
    line.send(["undo"]);
    line.send([1], { merge });
    line.send([2], { merge: () => null });
    line.moment = "second";
    line.send([3], { merge });
    line.moment = "first";
    line.pacer.meter.allowance = FAST;
    line.pacer.start();
    line.pass(100);
    assert.deepEqual(line.read, [[0], ["undo"], [1], [2]]);
  });

  test("leaves alone an input that the server may have had", (t) => {
    const line = connect(t);
    line.send([0], { merge });
    const sent = { id: 0, seq: 1, kind: "action", json: "[1]", bytes: 3, settle() {} };
    line.pacer.start([{ ...sent, merge, moment: "first" }], 1);
    line.send([2], { merge });
    line.pass(100);
    assert.deepEqual(line.read, [[0], [1], [2]]);
  });

  test("keeps the order of inputs that a pause sends back one by one", (t) => {
    const line = connect(t);
    const sent = (id) => ({ id, kind: "action", bytes: 3, merge, moment: "first", settle() {} });
    line.pacer.hold({ ...sent(-2), json: "[1]" });
    line.send([3], { merge });
    line.pacer.hold({ ...sent(-1), json: "[2]" });
    line.pacer.resume();
    line.pass(100);
    assert.deepEqual(line.read.flat(), [1, 2, 3]);
  });

  test("that throws is reported, and loses nothing", (t) => {
    const line = connect(t);
    const errors = [];
    globalThis.reportError = (error) => errors.push(error.name);
    for (const number of range(3)) line.send([number], { merge: (waiting) => waiting.pop().a.b });
    line.pass(100);
    assert.deepEqual([line.read, errors], [[[0], [1], [2]], ["TypeError"]]);
  });
});

for (const [name, steered, sent] of [
  ["is replaced by the next", [4, 5, 6], [6]],
  ["is kept if the next goes back", [4, 3], [4, 3]],
  ["is kept if the next goes back to one that it replaced", [4, 5, 4], [5, 4]],
  ["makes two taps at most", range(50).flatMap(() => [4, 3]), [4, 3, 4, 3]],
]) {
  test(`a heading that waits ${name}`, (t) => {
    const line = connect(t, { ...SLOW, heading: 100 });
    for (const heading of [1, 3, ...steered]) line.pacer.steer(heading);
    line.pass(1000);
    assert.deepEqual(line.read, [1, 3, ...sent]);
  });
}
