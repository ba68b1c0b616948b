// SHINDIG_TEST_SEED chooses other moments for the server to die.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  button,
  playGame,
  recordTraffic,
  setUp,
  waitForResults,
  waitForStatus,
} from "./harness.mjs";
import { fetchAs, replayDownload } from "./history-steps.mjs";
import { openChat, say } from "./party-steps.mjs";
import { until } from "./wait.mjs";

const NAMES = ["Ana", "Bo", "Cy"];
const ROUNDS = 2;

/** Numbers from 0 to 1, the same for the same seed. */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const orderOn = (page) => page.locator(".sorter bdi").allTextContents();

test("open pages play a match to its end while the server is killed", async (t) => {
  const random = randomFrom(Number(process.env.SHINDIG_TEST_SEED ?? 1));
  const world = await setUp(t);
  const { server } = world;
  const traffic = new Map();
  const { phones } = await playGame(world, "ranking-file", {
    names: NAMES,
    settings: { totalRounds: ROUNDS, rankingDuration: 90 },
    prepare: (page) => traffic.set(page, recordTraffic(page)),
  });
  const [ana, bo, cy] = phones;
  const everyone = (step) => Promise.all(phones.map(step));
  await everyone((page) => page.evaluate(() => Object.assign(window, { isFirstLoad: true })));

  const welcomes = (page) => traffic.get(page).received.filter(({ welcome }) => welcome).length;
  async function crash(withinMs, signal = "SIGKILL") {
    await sleep(random() * withinMs);
    const before = phones.map(welcomes);
    await server.kill(signal);
    await server.start();
    await until(() => phones.every((page, seat) => welcomes(page) > before[seat]));
    await everyone((page) => waitForStatus(page, "playing"));
    await everyone((page) => page.locator(".paused").waitFor({ state: "detached" }));
  }

  /** Does something on a page, and waits until the server has acknowledged it. */
  async function acknowledged(page, act) {
    const { sent, received } = traffic.get(page);
    const sentBefore = sent.length;
    const receivedBefore = received.length;
    await act();
    await until(() => {
      const request = sent.slice(sentBefore).find(({ seq }) => seq);
      return received.slice(receivedBefore).some(({ ack }) => ack >= request?.seq);
    });
  }
  const lockIn = (page) => acknowledged(page, () => button(page, "Lock in").click());

  /** Cy's order arrives while the restored match is still waiting for Ana. */
  async function lockInDuringRestart() {
    await server.kill();
    await ana.context().setOffline(true);
    await waitForStatus(cy, "offline");
    await acknowledged(cy, async () => {
      await button(cy, "Lock in").click();
      await server.start();
    });
    await cy.locator(".paused").waitFor();
    assert.equal(await cy.locator(".toast.bad").count(), 0);
    await ana.context().setOffline(false);
    await waitForStatus(ana, "playing");
  }

  await openChat(bo);
  await acknowledged(bo, () => say(bo, "See you on the other side"));
  await button(bo, "Close").click();
  await crash(500);
  const inRoom = traffic.get(ana).received.map(({ room }) => JSON.stringify(room ?? null));
  const id = inRoom.join().match(/"id":"(\w{32})"/)[1];
  for (const part of ["", "/journal", "/replay/0", "/replay/spectator"]) {
    const { status } = await fetchAs(ana, `api/matches/${id}${part}`);
    assert.equal(status, 404, "a running match is closed to its own players");
  }

  const orders = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await everyone((page) => page.locator(".clock").getByText(`Round ${round} of`).waitFor());
    const dealt = await everyone(orderOn);
    await lockIn(ana);
    await crash(100, round === 1 ? "SIGKILL" : "SIGTERM");
    await button(ana, "Locked in").waitFor();
    await cy.getByText("1 of 3 locked in").waitFor();
    assert.deepEqual(await everyone(orderOn), dealt);

    // This one is on its way as the server dies, so the page may have to send it again.
    await button(bo, "Lock in").click();
    await crash(20);
    await cy.getByText("2 of 3 locked in").waitFor();
    await (round === 1 ? lockInDuringRestart() : lockIn(cy));
    orders.push(...dealt);
    await crash(2000);
  }

  const shown = await everyone((page) => waitForResults(page));
  await ana.locator(`a[href="history#${id}"]`).waitFor();
  await crash(0);
  assert.deepEqual(await everyone((page) => page.locator(".who").innerText()), NAMES);
  assert.deepEqual(await everyone((page) => page.evaluate(() => isFirstLoad)), [true, true, true]);
  await openChat(cy);
  const chat = await cy.locator(".chat-line:not(.announcement) .text").allInnerTexts();
  assert.deepEqual(chat, ["See you on the other side"]);

  for (const [seat, page] of phones.entries()) {
    const { matches } = (await fetchAs(page, "api/matches")).body;
    assert.deepEqual(
      matches.map((match) => [match.id, match.seat]),
      [[id, seat]],
    );
  }
  const { log } = (await fetchAs(ana, `api/matches/${id}`)).body;
  const stored = log.finalResults;
  const rows = stored.rankings.map(({ rank, seat, score }) => ({ rank, name: NAMES[seat], score }));
  assert.deepEqual(shown, [rows, rows, rows]);
  assert.equal(stored.reason, null);
  const submitted = log.actions.filter(({ type }) => type === "ranking_submitted");
  assert.deepEqual(
    submitted.map(({ payload }) => payload.submittedOrder),
    orders,
  );
  const board = (await fetchAs(ana, "api/leaderboard")).body.rows;
  assert.deepEqual(
    board.map(({ played }) => played),
    [1, 1, 1],
  );

  await ana.goto(`history#${id}`);
  const { lines, results } = await replayDownload(ana);
  assert.deepEqual(results, stored);
  const inputs = lines.filter(({ input }) => input?.type === "RF_SUBMIT_RANKING");
  assert.equal(inputs.length, ROUNDS * NAMES.length);
});
