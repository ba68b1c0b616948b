// The public module, against a stand-in page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryStorage, openPage, settle, snapshot } from "./room-page.mjs";

const RESULT = { runId: "a", score: 9, durationTicks: 60 };

function fault() {
  throw new Error("refused");
}

test("the client has five methods, returns at once, and calls back only afterwards", async (t) => {
  const heard = [];
  const { client } = openPage(t, { options: { onStatus: (status) => heard.push(status) } });
  const methods = ["startRun", "getScoringContext", "recordPickup", "finishRun", "close"];
  assert.deepEqual(Object.keys(client), methods);
  assert.deepEqual(client.getScoringContext(), { multiplier: 1, eventId: null });
  assert.deepEqual(heard, []);
  await settle();
  assert.deepEqual(heard, [{ connection: "connecting", runId: null, runState: "local" }]);
});

test("a game without callbacks uses the reserved paths, uncached", async (t) => {
  const page = openPage(t, { options: { onStatus: undefined, onSnapshot: undefined } });
  await page.connect();
  await page.register("a");
  assert.equal(page.client.finishRun(RESULT), undefined);
  assert.equal(page.socket.path, "/api/room/ws");
  const paths = ["/api/room/session", "/api/room/runs/start", "/api/room/runs/finish"];
  assert.deepEqual(
    page.requests.map(({ path, init }) => [
      path,
      init.cache,
      JSON.parse(init.body).protocolVersion,
    ]),
    paths.map((path) => [path, "no-store", 1]),
  );
});

test("a pickup may be numbered, from zero", async (t) => {
  const page = openPage(t);
  await page.connect();
  await page.register("a");
  page.client.recordPickup({ runId: "a", pickupId: 0, basePoints: 3 });
  assert.deepEqual(page.sent.at(-1).batch.pickups, [{ pickupId: "0", basePoints: 3 }]);
});

test("in a surge the context is one object, read without I/O or the device's date", async (t) => {
  const page = openPage(t);
  await page.connect();
  const surge = { eventId: "e", startsAtMs: 5_000_000, endsAtMs: 9_000_000 };
  await page.receive(snapshot({ version: 2, surge }));
  page.snapshots.at(-1).surge.endsAtMs = 0;
  const context = page.client.getScoringContext();
  const traffic = page.sent.length;
  const date = t.mock.method(Date, "now", fault);
  assert.equal(page.client.getScoringContext(), context);
  date.mock.restore();
  assert.deepEqual(context, { multiplier: 2, eventId: "e" });
  assert.deepEqual([page.requests.length, page.sent.length], [1, traffic]);
});

test("a score survives navigating away", async (t) => {
  const kept = memoryStorage();
  const first = openPage(t, { storage: () => kept });
  await first.connect();
  await first.register("a");
  first.client.finishRun(RESULT);
  first.client.close();
  const second = openPage(t, { storage: () => kept, options: { gameId: "flappy-buffalo" } });
  await second.connect();
  assert.equal(second.requests.at(-1).init.body, first.requests.at(-1).init.body);
  await second.answer({ type: "submitted" });
  assert.deepEqual(second.statuses.at(-2), ["online", "a", "submitted", undefined]);
  assert.equal(kept.length, 0);
});

const damaged = [
  ["shindig-room:pending:x", "{"],
  ["shindig-room:pending:y", '{"run":{"runId":"y","credential":"c"}}'],
];
const storages = {
  blocked: fault,
  missing: () => null,
  full: () => Object.assign(memoryStorage(), { setItem: fault }),
  damaged: () => memoryStorage(new Map(damaged)),
};
for (const [name, storage] of Object.entries(storages)) {
  test(`${name} storage does not stop a score`, async (t) => {
    const page = openPage(t, { storage });
    await page.connect();
    await page.register("a");
    page.client.finishRun(RESULT);
    await page.answer({ type: "submitted" });
    assert.deepEqual(await page.status(), ["online", "a", "submitted", undefined]);
  });
}

test("a fetch that throws leaves the game playing offline", async (t) => {
  const page = openPage(t, { globals: { fetch: fault } });
  page.client.startRun({ runId: "a", seed: 1 });
  assert.deepEqual(await page.status(), ["offline", "a", "local", undefined]);
});

test("a socket that cannot be made leaves the game offline", async (t) => {
  const page = openPage(t, { globals: { WebSocket: undefined } });
  await page.answer({ type: "session", session: "s", playerTag: "p" });
  assert.equal((await page.status())[0], "offline");
});

test("a proxy's error page is a network fault", async (t) => {
  const page = openPage(t);
  await page.answer("<h1>Bad gateway</h1>");
  assert.equal((await page.status())[0], "offline");
});

test("malformed socket messages are ignored", async (t) => {
  const page = openPage(t);
  await page.connect();
  const future = { ...snapshot({ version: 2 }), protocolVersion: 2 };
  const broken = [{ type: "snapshot" }, snapshot({ version: 2, surge: 1 }), { type: "toString" }];
  for (const message of ["", "null", future, ...broken]) await page.receive(message);
  assert.deepEqual([page.snapshots.length, (await page.status())[0]], [1, "online"]);
});

test("numbers that Rust's types cannot hold get a code and are never sent", async (t) => {
  const page = openPage(t);
  await page.connect();
  for (const [i, bad] of [-1, 1.5, 2 ** 32, Number.NaN, Infinity, "1", undefined].entries()) {
    page.client.startRun({ runId: `seed${i}`, seed: bad });
    assert.deepEqual(await page.status(), ["online", `seed${i}`, "rejected", "BAD_SEED"]);
    for (const [field, code] of Object.entries({
      score: "BAD_SCORE",
      durationTicks: "BAD_DURATION",
    })) {
      const runId = field + i;
      await page.register(runId);
      page.client.recordPickup({ runId, pickupId: "x", basePoints: bad });
      assert.deepEqual(await page.status(), ["online", runId, "registered", "BAD_BASE_POINTS"]);
      page.client.finishRun({ ...RESULT, runId, [field]: bad });
      assert.deepEqual(await page.status(), ["online", runId, "rejected", code]);
    }
  }
  assert.ok(page.requests.every(({ path }) => !path.endsWith("finish")));
  assert.ok(page.sent.every(({ type }) => type !== "pickups"));
});

test("calls without arguments get a code", async (t) => {
  const page = openPage(t);
  page.client.finishRun();
  page.client.recordPickup();
  page.client.startRun();
  await settle();
  const codes = page.statuses.slice(1).map((status) => status[3]);
  assert.deepEqual(codes, ["UNKNOWN_RUN", "BAD_PICKUP_ID", "BAD_RUN_ID"]);
});

test("a mistyped gameId is explained in the console, once", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const page = openPage(t, { options: { gameId: "flapy-buffalo", onStatus: undefined } });
  await page.answer({ type: "error", code: "UNKNOWN_GAME" });
  page.client.startRun({ runId: "a", seed: 1 });
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments.join(" "), /gameId flapy-buffalo.*flappy-buffalo/);
});

test("a request that gets no answer is aborted", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [{ init }] = openPage(t).requests;
  t.mock.timers.tick(8000);
  assert.ok(init.signal.aborted);
});

test("showing the page again sends a heartbeat", async (t) => {
  const page = openPage(t);
  await page.connect();
  for (const visibilityState of ["hidden", "visible"]) {
    page.sent.length = 0;
    Object.assign(page.document, { visibilityState }).dispatchEvent(new Event("visibilitychange"));
    assert.equal(page.sent.at(-1)?.type, visibilityState === "visible" ? "heartbeat" : undefined);
  }
});

test("close releases the socket and the timer, and drops even queued callbacks", async (t) => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;
  const idle = timers();
  const page = openPage(t);
  await page.connect();
  const heard = [page.statuses.length, page.snapshots.length];
  assert.equal(timers(), idle + 1);
  page.client.startRun({ runId: "a", seed: 1 });
  page.client.close();
  await page.answer({ type: "registered", credential: "c" });
  await page.receive(snapshot({ version: 2 }));
  assert.deepEqual([page.statuses.length, page.snapshots.length], heard);
  assert.deepEqual([page.socket.readyState, timers()], [3, idle]);
});
