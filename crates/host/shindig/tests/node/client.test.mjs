// The party's client against a stand-in for the browser and the server, on a clock that tests move.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Client } from "../../web/client/client.js";
import { settle } from "./room-page.mjs";

let pages = 0;

/** `page.answer` is what a greeting gets: a status, "refused" or "silence". */
function openPage(t, { isElsewhere = false, answer = 204 } = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const base = `http://server${++pages}.test/play/`;
  const page = { answer, greetings: [], sockets: [], sent: [] };
  const window = new EventTarget();
  Object.assign(globalThis, {
    addEventListener: window.addEventListener.bind(window),
    document: Object.assign(new EventTarget(), { baseURI: base }),
    location: new URL(isElsewhere ? "http://elsewhere.test" : base),
    async fetch(url) {
      page.greetings.push(url.pathname);
      if (page.answer === "refused") throw new TypeError("Failed to fetch");
      return page.answer === "silence" ? new Promise(() => {}) : { status: page.answer };
    },
    WebSocket: class {
      static OPEN = 1;
      constructor() {
        page.sockets.push(this);
      }
      send = (text) => page.sent.push(JSON.parse(text));
      close() {}
    },
  });
  page.client = new Client({ code: "KQ7M2X", join: {}, layoutOf: () => null });
  t.after(() => page.client.close());

  page.pass = async (ms) => {
    for (let left = ms; left >= 0; left -= 50) {
      t.mock.timers.tick(Math.min(left, 50));
      await settle();
    }
  };
  page.receive = (message) => page.sockets.at(-1).onmessage({ data: JSON.stringify(message) });
  page.drop = () => page.sockets.at(-1).onclose();
  page.welcome = async (seq = 0, view = null, room = { phase: "WAITING", match: null }) => {
    await page.pass(300);
    Object.assign(page.sockets.at(-1), { readyState: 1 }).onopen();
    page.sent.length = 0;
    page.receive({ welcome: { epoch: 1, seq }, room: [room], view: [view] });
  };
  /** Gives a list in which each input's outcome will appear. */
  page.send = (inputs) => {
    const outcomes = inputs.map(() => "waiting");
    for (const [index, input] of inputs.entries()) {
      page.client.send(input).then((refusal) => {
        outcomes[index] = refusal?.code ?? "stored";
      });
    }
    return outcomes;
  };
  return page;
}

const times = (count, value) => Array(count).fill(value);

describe("promises", () => {
  test("far more than 40 are sent at once, and each gets its own answer", async (t) => {
    const page = openPage(t);
    await page.welcome();
    const outcomes = page.send(times(50, {}));
    await settle();
    assert.deepEqual([page.sent.length, outcomes], [50, times(50, "waiting")]);
    page.receive({ refused: { seq: 2, code: "WRONG_PHASE" }, ack: 50 });
    await settle();
    assert.deepEqual(outcomes, ["stored", "WRONG_PHASE", ...times(48, "stored")]);
  });

  for (const [name, before, after, outcome] of [
    ["its phase has passed", { phase: "RANKING" }, { phase: "LOCK_IN" }, "TOO_LATE"],
    ["its moment has passed", { moment: 1 }, { moment: 2 }, "TOO_LATE"],
    ["its moment goes on", { moment: 1, phase: "RANKING" }, { moment: 1 }, "waiting"],
  ]) {
    test(`an input made offline is ${outcome} if ${name}`, async (t) => {
      const page = openPage(t);
      await page.welcome(0, before);
      page.drop();
      const outcomes = page.send([{}]);
      await page.welcome(0, after);
      await settle();
      assert.deepEqual([outcomes, page.sent.length], [[outcome], outcome === "waiting" ? 1 : 0]);
    });
  }

  test("only a timeless command outlasts the phase in which it was given", async (t) => {
    const page = openPage(t);
    await page.welcome();
    page.receive({ room: { phase: ["VOTING"] } });
    page.drop();
    page.client.command("vote");
    page.client.command("chat", { isTimeless: true });
    await page.welcome();
    assert.deepEqual(page.sent, [{ seq: 1, command: "chat" }]);
  });

  test("all that have no answer are sent again, under their old numbers", async (t) => {
    const page = openPage(t);
    await page.welcome();
    const outcomes = page.send(times(100, {}));
    const sent = [...page.sent];
    page.drop();
    await page.welcome(2);
    assert.deepEqual(page.sent, sent);
    page.receive({ refused: { seq: 1, code: "FORGOTTEN" }, ack: 100 });
    await settle();
    assert.deepEqual(outcomes, ["FORGOTTEN", ...times(99, "stored")]);
  });

  test("only so many wait for storage, and closing answers the rest", async (t) => {
    const page = openPage(t);
    await page.welcome();
    const outcomes = page.send(times(1001, {}));
    page.client.close();
    await settle();
    assert.deepEqual(outcomes, ["FORGOTTEN", ...times(1000, "CLOSED")]);
  });

  test("one that is not JSON is refused, and holds up no other", async (t) => {
    const page = openPage(t);
    const outcomes = page.send([{ big: 1n }]);
    await page.welcome();
    assert.deepEqual([outcomes, page.sent], [["MALFORMED_MESSAGE"], []]);
  });

  test("the one that is too large is known by its bytes", async (t) => {
    const page = openPage(t);
    await page.welcome();
    const outcomes = page.send(["x".repeat(9000), "李".repeat(6000)]);
    page.receive({ bye: { code: "MESSAGE_TOO_LARGE" } });
    await settle();
    assert.deepEqual(outcomes, ["waiting", "MESSAGE_TOO_LARGE"]);
  });
});

describe("an input that meets a pause", () => {
  const clockAt = (pausedAt) => ({
    room: { match: [{ id: "m", clock: { origin: 0, pausedAt } }] },
  });

  async function refusedPage(t) {
    const page = openPage(t);
    await page.welcome(0, { phase: "RANKING" });
    page.receive(clockAt(null));
    const outcomes = page.send(["first"]);
    page.receive({ refused: { seq: 1, code: "PAUSED" } });
    page.sent.length = 0;
    return { page, outcomes };
  }

  test("is sent at once, since most pauses let it through", async (t) => {
    const page = openPage(t);
    await page.welcome(0, { phase: "RANKING" });
    page.receive(clockAt(5000));
    page.sent.length = 0;
    page.send(["first"]);
    assert.deepEqual(page.sent, [{ seq: 1, input: "first" }]);
  });

  test("is sent again when play resumes, in order, and holds up no command", async (t) => {
    const { page, outcomes } = await refusedPage(t);
    page.receive(clockAt(5000));
    page.send(["second"]);
    await page.pass(2500);
    page.client.command("resume");
    page.receive(clockAt(null));
    assert.deepEqual(page.sent, [
      { seq: 2, command: "resume" },
      { seq: 3, input: "first" },
      { seq: 4, input: "second" },
    ]);
    page.receive({ ack: 4 });
    await settle();
    assert.deepEqual(outcomes, ["stored"]);
  });

  test("is sent again even if the pause never showed", async (t) => {
    const { page } = await refusedPage(t);
    await page.pass(2000);
    assert.deepEqual(page.sent, [{ seq: 2, input: "first" }]);
  });

  test("gives up its number after a restart, unless the server has had it", async (t) => {
    const page = openPage(t);
    await page.welcome();
    page.receive(clockAt(null));
    page.send(["stored", "held", "lost"]);
    page.receive({ ...clockAt(5000), refused: { seq: 2, code: "PAUSED" } });
    page.drop();
    await page.welcome(2, null, { match: clockAt(5000).room.match[0] });
    page.client.command("resume");
    page.receive(clockAt(null));
    assert.deepEqual(page.sent, [
      { seq: 1, input: "stored" },
      { seq: 4, command: "resume" },
      { seq: 5, input: "held" },
      { seq: 6, input: "lost" },
    ]);
  });

  test("is too late if the match is ended instead", async (t) => {
    const { page, outcomes } = await refusedPage(t);
    page.receive({ room: { match: [null] } });
    await settle();
    assert.deepEqual([outcomes, page.sent], [["TOO_LATE"], []]);
  });
});

test("a heading names the time that the frames have reached, but none past the next", async (t) => {
  const page = openPage(t);
  await page.welcome();
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const steerAt = (time) => {
    now = time;
    page.client.steer({ time });
    return page.sent.at(-1).tick;
  };
  const layout = { world: [], seat: [] };
  page.client.frames.push(layout, [1000], 5000);
  assert.equal(steerAt(5010), undefined);
  page.client.frames.push(layout, [1066], 5066);
  assert.deepEqual([5086.5, 5500].map(steerAt), [1086, 1131]);
  assert.deepEqual(Object.keys(page.sent.at(-1)), ["seq", "tick", "input"], "the cheapest to read");
});

test("the allowance that the server states holds actions back until a pong", async (t) => {
  const page = openPage(t);
  let now = 0;
  t.mock.method(performance, "now", () => now);
  await page.welcome();
  page.receive({ allowance: { burst: 1000, action: 300, bytesPerSecond: 64_000, inputBytes: 99 } });
  for (const text of "abc") page.client.send(text, { merge: (waiting, next) => waiting + next });
  now = 1000;
  await page.pass(1000);
  assert.deepEqual(page.sent.splice(0), [{ seq: 1, input: "a" }, { ping: 0 }]);
  page.receive({ pong: { ping: 0, now: 0 } });
  assert.deepEqual(page.sent[0], { seq: 2, input: "bc" });
});

test("a notice is dispatched", async (t) => {
  const page = openPage(t);
  await page.welcome();
  const notices = [];
  page.client.addEventListener("notice", ({ detail }) => notices.push(detail));
  const notice = { code: "NOT_STORED", message: "Nothing is being saved." };
  page.receive({ notice });
  assert.deepEqual(notices, [notice]);
});

describe("dialling", () => {
  for (const [answer, isElsewhere] of [
    ["refused", false],
    [502, false],
    ["refused", true],
  ]) {
    test(`waits while greetings get ${answer}${isElsewhere ? ", from another origin" : ""}`, async (t) => {
      const page = openPage(t, { isElsewhere });
      await page.welcome();
      page.answer = answer;
      page.drop();
      await page.pass(130_000);
      assert.equal(page.sockets.length, 1);
      assert.deepEqual(new Set(page.greetings), new Set(["/play/api/guest"]));
      page.answer = 204;
      await page.pass(4000);
      assert.equal(page.sockets.length, 2);
    });
  }

  test("waits for the cookie the first time, even if the page is woken", async (t) => {
    const page = openPage(t, { answer: "silence" });
    document.dispatchEvent(new Event("visibilitychange"));
    await page.pass(10_000);
    assert.equal(page.sockets.length, 0);
  });

  test("goes on where another origin may not be greeted at all", async (t) => {
    const page = openPage(t, { isElsewhere: true, answer: "refused" });
    await page.welcome();
    page.drop();
    await page.welcome();
    assert.deepEqual([page.sockets.length, page.client.status], [2, "playing"]);
  });

  test("is held up little by a stuck greeting, and not at all on waking", async (t) => {
    const page = openPage(t);
    await page.welcome();
    page.answer = "silence";
    page.drop();
    await page.pass(1300);
    assert.equal(page.sockets.length, 2);
    page.drop();
    document.dispatchEvent(new Event("visibilitychange"));
    assert.equal(page.sockets.length, 3);
  });
});
