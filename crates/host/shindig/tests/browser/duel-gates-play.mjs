// Gates C1, C3 and C5: playing a round, fairly, through drops.

import assert from "node:assert/strict";
import { findPlayer, holdFinger, installFinder, waitForGamePhase, waitForMove } from "./action.mjs";
import { createDatabase } from "./duel-database.mjs";
import { joinDuel, openDuel, READY, startRound } from "./duel-player.mjs";
import {
  accept,
  challenge,
  heading,
  overhear,
  pressReady,
  seatedDuel,
  setUpDuel,
  signIn,
  waitForResult,
  waitForScreen,
} from "./duel-steps.mjs";
import { button, checkAccessibility, setUp, waitForPhase, waitForStatus } from "./harness.mjs";
import { startProxy } from "./proxy.mjs";
import { until } from "./wait.mjs";

/** What a 1280 × 720 window is at 400 % zoom. */
const ZOOMED = { width: 320, height: 180 };

async function checkScreen(page) {
  await checkAccessibility(page);
  const spills = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".scroll, .game")].some(
      (box) => box.scrollWidth > box.clientWidth,
    ),
  );
  assert.equal(spills, false, "it must not scroll sideways");
}

/** Runs in the page. A checksum of the arena's picture, once the next frame is drawn. */
function installCamera() {
  window.nextPicture = async () => {
    // The game has already asked for that frame, so it draws first.
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector(".action canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
  };
}

/** Whether nothing on the page moves for five frames. */
function isStill(page) {
  return page.evaluate(async () => {
    const pictures = new Set();
    for (let frame = 0; frame < 5; frame++) pictures.add(await nextPicture());
    return pictures.size === 1 && document.getAnimations().length === 0;
  });
}

/** While the runners rest, the tokens rock, unless the player has asked for less motion. */
async function checkReducedMotion(page) {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await until(async () => !(await isStill(page)));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await until(() => isStill(page));
}

/**
 * The very next frame must answer a key. This one points into a wall, so nothing that the server
 * says can be what changes the picture. Returns the milliseconds from the key to that frame.
 */
async function measureLocalFeedback(page) {
  await page.keyboard.down("ArrowLeft");
  await until(() => page.seen.frame.runners[0][0] === page.seen.view.arena.runnerRadius);
  await page.keyboard.up("ArrowLeft");
  await until(() => isStill(page));
  await page.evaluate(async () => {
    const before = await nextPicture();
    const pressed = new Promise((hear) => addEventListener("keydown", hear, { once: true }));
    window.feedback = pressed.then(async ({ timeStamp }) => ({
      isShown: (await nextPicture()) !== before,
      ms: performance.now() - timeStamp,
    }));
  });
  await page.keyboard.down("ArrowLeft");
  const { isShown, ms } = await page.evaluate(() => window.feedback);
  await page.keyboard.up("ArrowLeft");
  assert.ok(isShown, "the frame after a key press does not show it");
  return ms;
}

async function pressWithKeys(page, name) {
  const target = button(page, name);
  await target.waitFor();
  await until(async () => {
    await page.keyboard.press("Tab");
    return target.evaluate((element) => element === document.activeElement);
  });
  await page.keyboard.press("Enter");
}

export async function usableClients(t) {
  const database = await createDatabase(t);
  const world = await setUp(t, { env: { SHINDIG_DATABASE: database.served } });
  const keys = overhear(await world.laptop({ viewport: ZOOMED }));
  const touch = overhear(await world.phone({ viewport: { width: 320, height: 568 } }));
  const addresses = [];
  for (const [page, color] of [
    [keys, "#ff6b8b"],
    [touch, "#4cc9ff"],
  ]) {
    await page.addInitScript(installFinder, color);
    await page.addInitScript(installCamera);
    page.on("request", (request) => addresses.push(request.url()));
    page.on("websocket", (socket) => addresses.push(socket.url()));
  }

  await keys.goto("duel");
  await keys.getByText("shindig admin duel issue").waitFor();
  const [ana, bo] = await database.duel("issue", "--count", "2");
  await pressWithKeys(keys, "I have a key");
  await waitForScreen(keys, "sign-in");
  await checkScreen(keys);
  await keys.keyboard.press("Tab");
  await keys.keyboard.type(`${ana.key}\n`);
  await keys.getByText("Nobody has set a score yet.").waitFor();
  await checkScreen(keys);
  await pressWithKeys(keys, "Start a duel");
  const invitation = await keys.getByLabel("Your invitation").inputValue();

  await signIn(touch, bo);
  await touch.getByLabel("Invitation").fill(invitation);
  await button(touch, "Join").tap();
  await touch.getByText("the round waits 15 seconds for you, once").waitFor();
  await pressWithKeys(keys, "Ready");
  await button(touch, "Ready").tap();
  await until(() => keys.seen.view?.phase === "ACTIVE" && touch.seen.view?.phase === "ACTIVE");

  const left = await findPlayer(keys);
  const right = await findPlayer(touch);
  await checkReducedMotion(keys);
  t.diagnostic(`a key is shown ${Math.round(await measureLocalFeedback(keys))} ms later`);
  await keys.keyboard.down("ArrowUp");
  const lift = await holdFinger(touch, { x: 160, y: 470 }, { x: 160, y: 530 });
  await Promise.all([waitForMove(keys, left, "y", -20), waitForMove(touch, right, "y", 50)]);
  await Promise.all([keys.keyboard.up("ArrowUp"), lift()]);
  await Promise.all([checkScreen(keys), checkScreen(touch)]);
  await until(async () => {
    const [dx, dy] = keys.seen.view.players[0].score > 0 ? [0, 0] : keys.seen.towards(0);
    const held = { KeyA: dx < 0, KeyD: dx > 0, KeyW: dy < 0, KeyS: dy > 0 };
    await Promise.all(
      Object.entries(held).map(([key, down]) => keys.keyboard[down ? "down" : "up"](key)),
    );
    return keys.seen.view.players[0].score > 0 && !dx && !dy;
  });

  await Promise.all([waitForResult(keys, "Recorded"), waitForResult(touch, "Recorded")]);
  const scores = keys.seen.result.sides.map(({ score }) => String(score));
  assert.notEqual(scores[0], "0");
  for (const page of [keys, touch]) {
    assert.deepEqual(await page.locator(".result .side b").allTextContents(), scores);
    await page.locator(".best li", { hasText: ana.label }).waitFor();
    await checkScreen(page);
  }
  await button(touch, "Leave").tap();
  await button(touch, "Leave the duel").tap();
  await touch.locator(".past").getByText("Recorded").waitFor();
  assert.equal(await database.count("shindig_matches"), 1);
  const secrets = [ana.key, bo.key, invitation];
  assert.deepEqual(
    addresses.filter((url) => secrets.some((secret) => url.includes(secret))),
    [],
  );
}

export async function simultaneousPlay(t) {
  const { server, ana, bo } = await setUpDuel(t);
  const invitation = await openDuel(ana);
  await ana.ask(READY);
  await bo.call("seats", { invitation });
  await until(() => ana.seen.room.players.length === 2);
  assert.equal(ana.seen.room.phase, "WAITING");
  await joinDuel(bo, invitation);
  assert.deepEqual(
    bo.seen.room.players.map(({ ready }) => ready),
    [true, false],
  );
  await startRound([ana, bo]);

  // A stopped server finds both headings waiting when it wakes, so they share a tick.
  const mirror = async ([dx, dy]) => {
    if (ana.heading === `${dx},${dy}`) return;
    await server.freeze();
    ana.steer([dx, dy]);
    bo.steer([-dx, dy]);
    server.signal("SIGCONT");
  };
  const onLine = ({ tokens }) => tokens.filter((tile) => tile % 13 === 6);
  const inReach = ({ runners: [[x, y]] }, tile) =>
    Math.hypot(x - 650, y - (Math.floor(tile / 13) * 100 + 50)) <= 50;
  const findTie = (frame) => onLine(frame).find((tile) => inReach(frame, tile));
  const tie = await until(async () => {
    const { frame } = ana.seen;
    const targets = onLine(frame).length
      ? onLine(frame)
      : frame.tokens.filter((tile) => tile % 13 < 6);
    if (!findTie(frame)) return mirror(ana.seen.towards(0, targets));
    await mirror([0, 0]);
    await ana.ticks(20);
    return findTie(ana.seen.frame);
  });
  const level = ana.score;
  assert.equal(bo.score, level);
  assert.equal(ana.position[0] + bo.position[0], 1300, "they are exactly as far from it");

  // Bo steps away, so Ana is the closer. Then whoever is behind draws level.
  bo.steer([0, bo.position[1] < Math.floor(tie / 13) * 100 + 50 ? -1 : 1]);
  const taken = await until(() =>
    ana.seen.events.slice(2 * level).find(({ tile }) => tile.row * 13 + tile.column === tie),
  );
  assert.equal(taken.seat, 0);
  do {
    await (ana.score > bo.score ? bo.collect(ana.score) : ana.collect(bo.score));
    bo.steer([0, 0]);
    await ana.ticks(20);
  } while (ana.score !== bo.score);

  const result = await ana.result("recorded");
  assert.deepEqual(await bo.result("recorded"), result);
  assert.deepEqual(
    result.sides.map(({ rank, score }) => [rank, score]),
    [
      [1, ana.score],
      [1, ana.score],
    ],
  );
  assert.deepEqual(bo.seen.events, ana.seen.events);
  assert.equal(ana.seen.events.length, 2 * ana.score);
  assert.deepEqual(bo.seen.frame, { ...ana.seen.frame, tick: 1200 });
  for (const [tick, frame] of bo.seen.frames) assert.deepEqual(ana.seen.frames.get(tick), frame);
}

export async function reconnectOnSockets(t) {
  const { ana, bo } = await seatedDuel(t);
  await startRound([ana, bo]);

  // A second controller takes the seat, at no cost, and the first is not heard again.
  const first = bo.socket;
  const old = bo.seen;
  first.pause();
  await bo.connect(bo.code, { hello: { tab: 2 } });
  assert.equal(bo.seen.welcome.epoch, old.welcome.epoch + 1);
  first.send(JSON.stringify({ seq: 1000, input: { type: "TR_MOVE", dx: 0, dy: 1 } }));
  first.resume();
  await until(() => old.isClosed && bo.seen.frame);
  await bo.ticks(5);
  assert.deepEqual([bo.position, bo.seen.view.players[1].hasPaused], [[1250, 650], false]);
  assert.equal(bo.seen.room.players.length, 2);

  // A drop after an accepted action freezes both, and the return brings the whole state.
  await bo.collect(1);
  ana.steer([0, 1]);
  bo.steer([0, -1]);
  await bo.ticks(2);
  const sent = bo.seq;
  bo.socket.terminate();
  await until(() => ana.seen.view.phase === "PAUSED");
  const frozen = ana.seen.frame;
  const scores = ana.seen.view.players.map(({ score }) => score);
  assert.equal(ana.seen.view.timeLeftMs, 60_000 - 50 * frozen.tick);
  await bo.connect();
  await until(() => bo.seen.frame);
  const [[tick, snapshot]] = bo.seen.frames;
  await ana.ticks(1);
  assert.deepEqual(snapshot, ana.seen.frames.get(tick));
  assert.deepEqual([bo.seen.welcome.seq, bo.score], [sent, scores[1]]);
  bo.send({ input: { type: "TR_MOVE", dx: 0, dy: 1 } }, sent);
  await bo.ticks(5);
  assert.deepEqual(bo.position, frozen.runners[1], "neither the old heading nor a stale one holds");

  bo.socket.terminate();
  const result = await ana.result("recorded");
  assert.deepEqual([result.reason, result.sides[1].score], ["SECOND_DROP", null]);
}

export async function reconnectOnPages(t) {
  const world = await setUpDuel(t, { browser: true });
  const network = await startProxy(t, world.server);
  const ana = await signIn(await world.phone(), world.ana);
  const bo = await signIn(await world.phone(), world.bo, `${network.url}duel`);
  await accept(bo, await challenge(ana));
  await pressReady([ana, bo]);

  // What is pressed and let go while offline is never played.
  network.goDown();
  await heading(bo, "You are cut off").waitFor();
  // The clock is redrawn with the next frame.
  await bo.evaluate(() => new Promise(requestAnimationFrame));
  const clock = await bo.locator(".clock").textContent();
  await ana
    .locator(".action-banner", { hasText: `${world.bo.label} lost the connection.` })
    .waitFor();
  await bo.keyboard.press("ArrowUp");

  // Bo's clock stands still, while the pause runs down as it does for Ana.
  const secondsLeft = async (page, card) =>
    Number(await page.locator(`${card} count-down`).textContent());
  const first = await secondsLeft(bo, ".cut-off");
  await until(async () => (await secondsLeft(bo, ".cut-off")) <= first - 2);
  const left = await Promise.all([secondsLeft(bo, ".cut-off"), secondsLeft(ana, ".action-banner")]);
  assert.ok(Math.abs(left[0] - left[1]) <= 3, `${left}`);
  assert.equal(await bo.locator(".clock").textContent(), clock);
  network.comeBack();
  await waitForStatus(bo, "playing");
  const { tick } = ana.seen.frame;
  await until(() => bo.seen.frame?.tick > tick + 5);
  assert.deepEqual(bo.seen.frame.runners[1], [1250, 650]);
  await bo.getByText("you, pause used").waitFor();

  const tab = overhear(await ana.context().newPage());
  await tab.goto("duel");
  await heading(ana, "Playing somewhere else").waitFor();
  await waitForPhase(tab, "PLAYING");
  await tab.close();
  await waitForResult(bo, "Recorded");
  await bo.getByText("did not come back before the pause ran out").waitFor();
  await button(ana, "Play here instead").click();
  await heading(ana, "Round aborted").waitFor();

  await world.database.sql("UPDATE shindig_duel_sessions SET expires_at = 0");
  // When storage is slow to answer, the server lets a return in on what it last read.
  await until(async () => {
    if (await bo.locator('#app[data-status="playing"]').count()) network.cut();
    return bo.getByText("Your session has expired.").isVisible();
  });
}

export async function slowGameFiles(t) {
  const world = await setUpDuel(t, { browser: true });
  const page = await world.phone();
  const held = new Promise((hold) => page.route("**/token-race/scene.js", hold, { times: 1 }));
  await joinDuel(world.bo, await challenge(await signIn(page, world.ana)));
  await world.bo.ask(READY);

  // The press waits for the files. When they fail, the page reloads while that costs no pause.
  await button(page, "Ready").click();
  await world.bo.ask(READY);
  assert.equal(world.bo.seen.room.phase, "WAITING");
  await Promise.all([page.waitForEvent("load"), (await held).abort()]);
  await pressReady([page]);
  await waitForGamePhase(page, "ACTIVE");
  assert.equal(page.seen.view.players[0].hasPaused, false);
}

export async function awayWhileTheRoomCloses(t) {
  const world = await setUpDuel(t, { browser: true });
  const network = await startProxy(t, world.server);
  const ana = await world.phone();
  await ana.addInitScript(() => {
    const request = async () => {
      window.isAwake = true;
      return { release: () => Object.assign(window, { isAwake: false }), addEventListener() {} };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  await signIn(ana, world.ana, `${network.url}duel`);

  // Signing out in a tab that is still in the lobby stops the one that plays.
  const lobby = await ana.context().newPage();
  await lobby.goto("duel");
  await waitForScreen(lobby, "lobby");
  const invitation = await challenge(ana);
  await ana.waitForFunction(() => window.isAwake);
  await joinDuel(world.bo, invitation);
  await button(lobby, "Sign out").click();
  await ana.getByText("You have signed out.").waitFor();
  await until(() => !world.bo.seen.room.players[0].connected);
  await ana.waitForFunction(() => !window.isAwake);
  await lobby.close();

  await signIn(ana, world.ana, `${network.url}duel`);
  await button(ana, "Ready").click();
  await startRound([world.bo], "COUNTDOWN");
  await waitForPhase(ana, "PLAYING");
  network.goDown();
  await world.bo.ask({ command: { type: "leave" } });
  // Only she can close the room sooner than in half an hour, which she does from another device.
  await world.ana.connect(world.bo.code);
  await world.ana.result("recorded");
  await world.ana.ask({ command: { type: "leave" } });
  network.comeBack();
  await waitForResult(ana, "Recorded");
  await ana.getByText("A player left").waitFor();
  await checkScreen(ana);
  await button(ana, "Back to the lobby").click();
  await waitForScreen(ana, "lobby");
}

export async function silenceIsADrop(t) {
  const { ana, bo } = await seatedDuel(t);
  await startRound([ana, bo]);
  bo.socket.pause();
  const { tick } = ana.seen.frame;
  await until(() => ana.seen.view.phase === "PAUSED");
  assert.ok(ana.seen.frame.tick - tick <= 120, "about five seconds of play at most");
}
