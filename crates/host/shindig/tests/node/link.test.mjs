// How soon a link is back after a cut, on a network and a clock that the test runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "../../web/client/link.js";
import { settle } from "./room-page.mjs";

const STEP_MS = 50;
let links = 0;

/** A link that is open. While `net.fault` is "refused" or "silence", that is what a try gets. */
async function connect(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(Math, "random", () => 0.999);
  const url = new URL(`http://server${++links}.test/`);
  const net = { fault: null, socket: null, opened: 0, greetings: 0 };
  Object.assign(globalThis, {
    addEventListener() {},
    document: new EventTarget(),
    location: url,
    async fetch() {
      net.greetings++;
      if (net.fault === "refused") throw new TypeError("Failed to fetch");
      return net.fault ? new Promise(() => {}) : { status: 204 };
    },
    WebSocket: class {
      static OPEN = 1;
      constructor() {
        net.socket = this;
        if (net.fault) return;
        this.readyState = 1;
        queueMicrotask(() => this.onopen());
      }
      send() {}
      close() {}
    },
  });
  const link = new Link(url, url, { connecting() {}, lost() {}, opened: () => net.opened++ });
  t.after(() => link.close());
  net.pass = async (ms) => {
    for (let left = ms; left > 0; left -= STEP_MS) {
      t.mock.timers.tick(STEP_MS);
      await settle();
    }
  };
  net.cut = (fault) => {
    link.answered();
    net.fault = fault;
    net.socket.onclose();
  };
  await net.pass(STEP_MS);
  return net;
}

for (const fault of ["refused", "silence"]) {
  test(`after a cut of up to 15 s that meets ${fault}, the link is back within 2 s`, async (t) => {
    const net = await connect(t);
    for (let length = 500; length <= 15_000; length += 500) {
      const before = net.opened;
      net.cut(fault);
      await net.pass(length);
      net.fault = null;
      await net.pass(fault === "refused" ? 1100 : 2100);
      assert.equal(net.opened, before + 1, `a cut of ${length} ms`);
    }
  });
}

test("a server that stays down is asked ever more rarely", async (t) => {
  const net = await connect(t);
  net.cut("refused");
  await net.pass(60_000);
  net.greetings = 0;
  await net.pass(20_000);
  assert.equal(net.greetings, 5);
});
