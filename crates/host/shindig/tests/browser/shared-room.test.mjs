// The public module, the game and the board, in Chromium against the real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fly } from "../node/autopilot.mjs";
import { button, checkAccessibility, setUp } from "./harness.mjs";

const SEED = 7;
const TICKS = 300;

/** Makes a bare page a game of its own, with `room`, `statuses` and `snapshots` as globals. */
async function join(page, rulesVersion, { online = true } = {}) {
  await page.goto("healthz");
  await page.evaluate(async (rulesVersion) => {
    const { createRoomClient } = await import("/shared/room-client.js");
    Object.assign(window, { statuses: [], snapshots: [] });
    window.room = createRoomClient({
      gameId: "powder-day",
      rulesVersion,
      onStatus: (status) => statuses.push(status),
      onSnapshot: (snapshot) => snapshots.push(snapshot),
    });
  }, rulesVersion);
  if (online) await waitFor(page, { connection: "online" });
  return page;
}

const until = (page, probe, argument) => page.waitForFunction(probe, argument, { polling: 30 });

const waitFor = (page, status) =>
  until(
    page,
    (status) =>
      statuses.some((one) => Object.keys(status).every((key) => one[key] === status[key])),
    status,
  );

async function start(page, runId) {
  await page.evaluate((runId) => room.startRun({ runId, seed: 1 }), runId);
  await waitFor(page, { runId, runState: "registered" });
}

const finish = (page, runId, score) =>
  page.evaluate((run) => room.finishRun({ ...run, durationTicks: 60 }), { runId, score });

async function submit(page, runId, score) {
  await start(page, runId);
  await finish(page, runId, score);
  await waitFor(page, { runId, runState: "submitted" });
}

/** The scores of a board, once its best is `best`. */
async function scores(page, rulesVersion, best) {
  const probe = ([rules, best]) => {
    const board = snapshots.at(-1)?.leaderboards.find((one) => one.rulesVersion === rules);
    return board?.entries[0].score === best && board.entries.map(({ score }) => score);
  };
  return (await until(page, probe, [rulesVersion, best])).jsonValue();
}

/** Opens the game on a known course, with frames that the test calls for. */
async function openGame(page) {
  await page.addInitScript((seed) => {
    const random = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (into) => (into.length === 1 ? into.fill(seed) : random(into));
    const waiting = [];
    let time = 1e9;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.nextFrame = () => {
      time += 16.667;
      for (const callback of waiting.splice(0)) callback(time);
    };
  }, SEED);
  await page.goto("flappy-buffalo");
  await page.locator('#app[data-phase="ready"]').waitFor();
  await page.evaluate(() => nextFrame());
  return page;
}

/** Flies the autopilot's course to its end, and gives the score on the card. */
async function playGame(page, takeOff = () => page.keyboard.press("Space")) {
  await takeOff();
  await page.evaluate((flaps) => {
    for (let tick = 0; document.getElementById("app").dataset.phase !== "over"; tick++) {
      if (flaps.includes(tick)) dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
      nextFrame();
      if (tick > 2000) throw new Error("The flight never ended.");
    }
  }, fly(SEED, TICKS).flaps);
  return Number(await page.locator(".final").textContent());
}

const waitForRun = (page, state) => page.locator(`[data-run-state="${state}"]`).waitFor();

test("the shared room", async (t) => {
  const { server, phone, tv } = await setUp(t);
  /** Runs a part, and closes the devices that it opened. */
  const part = (name, run) =>
    t.test(name, (t) =>
      run(async (device = phone) => {
        const page = await device();
        t.after(() => page.context().close());
        return page;
      }),
    );

  await part("two tabs that open at the same moment are one player", async (open) => {
    const first = await open();
    const second = await first.context().newPage();
    // The second tab asks before it has a cookie, and is answered after the first is under way.
    const asked = new Promise((resolve) => second.route("**/session", resolve, { times: 1 }));
    await join(second, "tabs", { online: false });
    const route = await asked;
    const request = { method: "POST", body: route.request().postData() };
    const reply = await fetch(`${server.localUrl}api/room/session`, request);
    await join(first, "tabs");
    const [lost] = await first.context().cookies();
    const settled = first.waitForEvent("websocket");
    const headers = { "set-cookie": reply.headers.get("set-cookie") };
    await route.fulfill({ headers, body: await reply.text() });
    await settled;
    assert.notEqual((await first.context().cookies())[0].value, lost.value);

    await submit(first, "a", 5);
    await submit(second, "b", 6);
    const other = await join(await open(), "tabs");
    await submit(other, "c", 7);
    assert.deepEqual(await scores(other, "tabs", 7), [7, 6]);
    assert.equal(await other.evaluate(() => snapshots.at(-1).activePlayers), 2);
  });

  await part("the game is played by touch, and its score reaches the board", async (open) => {
    const board = await open(tv);
    const game = await openGame(await open());
    await board.goto("board");
    await game.getByText("playing now").waitFor();
    await checkAccessibility(game);
    const { score, pickups } = fly(SEED, TICKS);
    assert.equal(await playGame(game, () => game.touchscreen.tap(180, 300)), score);
    await waitForRun(game, "submitted");
    const points = pickups.reduce((sum, { basePoints }) => sum + basePoints, 0);
    await board.locator(`[aria-valuenow="${points}"]`).waitFor();
    const flappy = board.locator("section", { hasText: "flappy buffalo" });
    const nickname = await game.locator(".own .name").textContent();
    await flappy.getByText(`${nickname}${score}`).waitFor();
    await board.getByRole("img", { name: "QR code" }).waitFor();
    await Promise.all([board, game].map(checkAccessibility));

    await game.context().setOffline(true);
    await game.getByText("Playing offline").waitFor();
    assert.equal(await playGame(game, () => button(game, "Fly again").press("Enter")), score);
    await waitForRun(game, "local");

    // A flight that takes off offline is shared if the room is back before it ends.
    await button(game, "Fly again").tap();
    await game.context().setOffline(false);
    await game.getByRole("progressbar").waitFor();
    assert.equal(await playGame(game, () => {}), score);
    await waitForRun(game, "submitted");
  });

  await part("Space follows mute, and a second tab keeps the first one's best", async (open) => {
    const first = await openGame(await open());
    const second = await openGame(await first.context().newPage());
    await button(first, "Mute").click();
    const best = await playGame(first);
    assert.equal(await button(first, "Mute").getAttribute("aria-pressed"), "true");
    await second.keyboard.press("Space");
    await second.evaluate(() => {
      for (let tick = 0; tick < 300; tick++) nextFrame();
    });
    await second.getByText("It takes a point to get on the board").waitFor();
    await second.reload();
    await second.getByText(`Your best: ${best}`).waitFor();
  });

  const early = await phone();
  const late = await phone();
  await t.test("a surge doubles pickups in two browsers whose clocks are wrong", async () => {
    const wrong = (page, by) =>
      page.addInitScript((by) => {
        const { now } = Date;
        Date.now = () => now() + by;
        Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + by });
      }, by);
    await Promise.all([wrong(early, -300_000), wrong(late, 86_400_000)]);
    await Promise.all([join(early, "surge"), openGame(late)]);
    await late.getByRole("progressbar").waitFor();
    await start(early, "a");
    const context = () => early.evaluate(() => room.getScoringContext());
    assert.deepEqual(await context(), { multiplier: 1, eventId: null });
    await early.evaluate(() => {
      for (let id = 0; id < 34; id++)
        room.recordPickup({ runId: "a", pickupId: id, basePoints: 3 });
    });
    const surge = await (await until(early, () => snapshots.at(-1).surge)).jsonValue();
    assert.deepEqual(await context(), { multiplier: 2, eventId: surge.eventId });
    await late.getByText("Surge!").waitFor();
    assert.ok(fly(SEED, TICKS, 2).score > fly(SEED, TICKS).score);
    assert.equal(await playGame(late), fly(SEED, TICKS, 2).score);
  });

  await part("a finish survives going offline and navigating away", async (open) => {
    const page = await join(await open(), "offline");
    await start(page, "a");
    await page.context().setOffline(true);
    await finish(page, "a", 31);
    await waitFor(page, { connection: "offline", runId: "a", runState: "pending" });
    await page.goto("about:blank");
    await page.context().setOffline(false);
    await waitFor(await join(page, "another"), { runId: "a", runState: "submitted" });
    assert.deepEqual(await scores(page, "offline", 31), [31]);
  });

  await part("an old run's acknowledgement leaves the new run's status", async (open) => {
    const page = await join(await open(), "old");
    const held = new Promise((resolve) => page.route("**/finish", resolve, { times: 1 }));
    await start(page, "old");
    await finish(page, "old", 1);
    await start(page, "new");
    await (await held).continue();
    await waitFor(page, { runId: "old", runState: "submitted" });
    assert.deepEqual(await page.evaluate(() => statuses.slice(-2)), [
      { connection: "online", runId: "old", runState: "submitted" },
      { connection: "online", runId: "new", runState: "registered" },
    ]);
  });

  await part("no callback follows close()", async (open) => {
    const page = await open();
    const opened = page.waitForEvent("websocket");
    await start(await join(page, "closed"), "a");
    const ended = [(await opened).waitForEvent("close"), page.waitForResponse("**/finish")];
    const heard = await page.evaluate(() => {
      room.finishRun({ runId: "a", score: 4, durationTicks: 1 });
      room.close();
      return statuses.length + snapshots.length;
    });
    await Promise.all(ended);
    await scores(early, "closed", 4);
    await page.context().setOffline(true);
    await page.evaluate(() => room.startRun({ runId: "b", seed: 1 }));
    assert.equal(await page.evaluate(() => statuses.length + snapshots.length), heard);
  });

  const spoilers = {
    blocked: () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      }),
    full: () => {
      for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try {
          localStorage.setItem(key++, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    },
  };
  for (const [name, spoil] of Object.entries(spoilers)) {
    await part(`${name} browser storage does not stop play`, async (open) => {
      const page = await open();
      await page.addInitScript(spoil);
      await openGame(page);
      await assert.rejects(page.evaluate(() => localStorage.setItem("shindig.key", "a value")));
      assert.ok((await playGame(page)) > 0);
      await waitForRun(page, "submitted");
    });
  }

  await t.test("the surge ends in both browsers", async () => {
    await until(early, () => snapshots.at(-1).progressEpoch === 1);
    assert.equal(await early.evaluate(() => room.getScoringContext().multiplier), 1);
    await late.getByRole("progressbar").waitFor();
    assert.equal(await playGame(late), fly(SEED, TICKS).score);
  });
});
