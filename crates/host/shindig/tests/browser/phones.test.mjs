// Seats that survive what phones do: second tabs, reloads, sleep, bad networks and wrong clocks.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  addBots,
  button,
  createParty,
  joinParty,
  openBigScreen,
  pickGame,
  playGame,
  recordTraffic,
  setUp,
  startGame,
  useMenu,
  waitForGame,
  waitForPhase,
  waitForResults,
  waitForStatus,
} from "./harness.mjs";
import { backToLobby, expectPlayers, manage, openChat, person, say } from "./party-steps.mjs";
import { startProxy } from "./proxy.mjs";
import { until } from "./wait.mjs";

const STALL_MS = 20_000;

/** A host, and Bo on a network that the test controls. */
async function twoPhones(t, prepare) {
  const world = await setUp(t);
  const network = await startProxy(t, world.server);
  const host = await world.phone();
  const bo = await world.phone({ baseURL: network.url });
  const traffic = recordTraffic(bo);
  await prepare?.(bo);
  const code = await createParty(host);
  await joinParty(bo, code, "Bo");
  await expectPlayers(host, ["Ana", "Bo"]);
  return { world, network, host, bo, code, traffic };
}

/** Once this message is on the host's page, so is everything that the server did before it. */
async function roundTrip(from, host, text) {
  await openChat(from);
  await say(from, text);
  await host.locator(".toast", { hasText: text }).waitFor();
  await button(from, "Close").click();
}

const isAway = async (host, name) => (await person(host, name).innerText()).includes("Away");
const secondsLeft = async (page) => Number(await page.getByRole("timer").first().textContent());
const timersAgree = async (...pages) => {
  const [one, other] = await Promise.all(pages.map(secondsLeft));
  return one > 0 && Math.abs(one - other) <= 1;
};

/** Stops every script on the page, as a locked phone does, until the result is called. */
async function freeze(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Debugger.enable");
  const paused = new Promise((done) => session.once("Debugger.paused", done));
  await session.send("Debugger.pause");
  await paused;
  return () => session.send("Debugger.disable");
}

/** Runs in a page, which then greets the server as one from before an update would. */
function claimOldFilesOnce() {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    send.call(this, sessionStorage.claimed ? text : text.replace('"assets":"', '"assets":"old'));
    sessionStorage.claimed = true;
  };
}

describe("seats", () => {
  test("the newer tab wins, and the older says why and stops", async (t) => {
    const { host, bo, code, traffic } = await twoPhones(t, (page) => page.clock.install());
    const newer = await bo.context().newPage();
    await newer.goto(`./#${code}`);
    await bo.getByText("This seat is now open in another tab.").waitFor();
    await waitForStatus(bo, "replaced");
    const { sockets } = traffic;
    await bo.clock.runFor(5000);
    await bo.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await roundTrip(newer, host, "from the newer tab");
    assert.equal(traffic.sockets, sockets);

    await button(bo, "Play here instead").click();
    await waitForStatus(newer, "replaced");
    await newer.close();
    await roundTrip(bo, host, "from the older tab");
    assert.equal(await isAway(host, "Bo"), false);
    await expectPlayers(host, ["Ana", "Bo"]);
  });

  test("a reload or an update returns to the seat, and lost storage can be given it back", async (t) => {
    const { world, host, bo, code } = await twoPhones(t);
    await pickGame(host, "pixel-pushers");
    await startGame(host);
    const seat = (page = bo) => page.locator(".who .badge").getAttribute("data-shape");
    await waitForGame(bo);
    const before = await seat();

    let loads = 0;
    bo.on("domcontentloaded", () => loads++);
    await bo.addInitScript(claimOldFilesOnce);
    await bo.reload({ waitUntil: "commit" });
    await until(() => loads === 2);
    await waitForGame(bo);
    assert.equal(await seat(), before);

    await bo.context().close();
    await manage(host, "Bo", "Let a bot stand in");
    await button(host, "Menu").click();
    await person(host, "Bo").getByText("Bot standing in").waitFor();
    await button(host, "Close").click();
    const fresh = await world.phone();
    await joinParty(fresh, code, "Bo again", { watch: true });
    await manage(host, "Bo", "They are back on a new device", "Bo again", "Give them the place");
    await fresh.locator(".who").getByText("Bo", { exact: true }).waitFor();
    assert.equal(await seat(fresh), before);
    await useMenu(host, "End the match");
    // The stand-in may have scored, so the order is not known.
    assert.deepEqual((await waitForResults(fresh)).map(({ name }) => name).sort(), ["Ana", "Bo"]);
  });

  test("dropping, leaving and kicking leave no ghost, and patches add up to a fresh view", async (t) => {
    const { world, network, host, bo, code } = await twoPhones(t);
    const cy = await world.phone();
    const early = await world.tv();
    const late = await world.tv();
    await openBigScreen(early, code);
    await joinParty(cy, code, "Cy");
    await addBots(host, 1);
    network.goDown();
    await bo.getByText("Offline. Trying again…").waitFor();
    await manage(host, "Bo", "Remove", "Remove them");
    await expectPlayers(host, ["Ana", "Cy", "Widget"]);
    network.comeBack();
    await bo.getByText("The host removed you").waitFor();
    await useMenu(cy, "Leave");
    await button(cy, "Leave the party").click();
    await button(cy, "Join again").click();
    await pickGame(host, "scroll-soul", { fakeXChance: 0.7 });
    await expectPlayers(early, ["Ana", "Widget", "Cy"]);
    await early.getByText("Fake close buttons: 0.7").waitFor();
    await openBigScreen(late, code);
    assert.equal(await late.locator("main").innerText(), await early.locator("main").innerText());
  });
});

// These wait for real timeouts, so they wait together.
describe("phones", { concurrency: 4 }, () => {
  test("a stalled server does not fast-forward the match", async (t) => {
    const world = await setUp(t);
    const { host } = await playGame(world, "pixel-pushers", { bots: 1 });
    await until(async () => (await secondsLeft(host)) > 60);
    const before = await secondsLeft(host);
    world.server.signal("SIGSTOP");
    await Promise.all([waitForStatus(host, "offline"), sleep(STALL_MS)]);
    world.server.signal("SIGCONT");
    await waitForStatus(host, "playing");
    await until(async () => (await secondsLeft(host)) > before - STALL_MS / 2000);
  });

  test("a killed server comes back, and so does the match", async (t) => {
    const world = await setUp(t);
    const host = await world.phone();
    const { sent, received } = recordTraffic(host);
    await createParty(host);
    await addBots(host, 1);
    await startGame(host);
    await openChat(host);
    await say(host, "remember this");
    const chatSeq = () => sent.find(({ command }) => command?.type === "chat")?.seq;
    await until(() => received.some(({ ack }) => ack >= chatSeq()));
    await button(host, "Close").click();
    await until(async () => (await secondsLeft(host)) > 60);
    await world.server.kill();
    await waitForStatus(host, "offline");
    await world.server.start();
    await waitForStatus(host, "playing");
    await waitForGame(host);
    await openChat(host);
    await host.getByRole("log").getByText("remember this").waitFor();
    assert.equal(await host.locator(".who").textContent(), "Ana");
  });

  test("a stalled tab skips to the present", async (t) => {
    const { host, bo, traffic } = await twoPhones(t);
    await startGame(host);
    await until(async () => (await secondsLeft(bo)) > 60);
    const thaw = await freeze(bo);
    await Promise.all([host.getByText("Bo dropped out").waitFor(), sleep(STALL_MS)]);
    await thaw();
    await until(() => traffic.received.filter((message) => message.welcome).length > 1);
    await waitForStatus(bo, "playing");
    await until(() => timersAgree(host, bo));
  });

  test("a sleeping host blocks nobody, and wakes into the match", async (t) => {
    const { network, host, bo } = await twoPhones(t);
    await manage(host, "Bo", "Make the host", "Hand over");
    await button(bo, "Start").click();
    await waitForPhase(bo, "INSTRUCTIONS");
    const thaw = await freeze(bo);
    network.goDown();
    await waitForGame(host);
    await useMenu(host, "End the match");
    await waitForResults(host);
    await backToLobby(host);
    await button(host, "Start").click();
    await waitForPhase(host, "INSTRUCTIONS");
    await button(host, "Skip").click();
    await waitForGame(host);
    network.comeBack();
    await thaw();
    await waitForGame(bo);
    assert.equal(await bo.locator(".who").textContent(), "Bo");
  });

  test("a phone that was offline while it fetched a game's files still gets into it", async (t) => {
    const cutOff = (page) => page.route("**/games/**/*.js", (route) => route.abort());
    const { host, bo } = await twoPhones(t, cutOff);
    const failed = bo.waitForEvent("requestfailed");
    await button(host, "Start").click();
    await failed;
    await waitForPhase(bo, "INSTRUCTIONS");
    await bo.unrouteAll();
    await bo.locator(".game canvas").waitFor({ timeout: 60_000 });
    assert.equal(await bo.locator(".who").textContent(), "Bo");
  });

  test("a dead socket is noticed, and what was sent on it applies once", async (t) => {
    const { network, host, bo, traffic } = await twoPhones(t);
    await openChat(bo);
    await openChat(host);
    network.silence({ up: true });
    await say(bo, "heard but not answered");
    await host.getByRole("log").getByText("heard but not answered").waitFor();
    network.silence();
    await say(bo, "lost on the way");
    // The server still has the old socket open when the new one arrives.
    await host.getByRole("log").getByText("lost on the way").waitFor();
    assert.ok(traffic.sent.filter(({ command }) => command?.type === "chat").length >= 4, "resent");
    network.closeSilenced();
    await say(bo, "after");
    await host.getByRole("log").getByText("after").waitFor();
    const log = await host.locator(".chat-line .text").allTextContents();
    assert.deepEqual(log, ["heard but not answered", "lost on the way", "after"]);
    assert.equal(await isAway(host, "Bo"), false);
  });

  test("a phone that slept through the start on a dead socket is back within a second of waking", async (t) => {
    const { network, host, bo } = await twoPhones(t, (page) => page.clock.install());
    // From here the page's timers run only as far as the test lets them.
    await bo.clock.pauseAt((await bo.evaluate(() => Date.now())) + 20_000);
    await bo.clock.runFor(500);
    await roundTrip(bo, host, "goodnight");
    network.silence();
    await startGame(host);
    await waitForPhase(bo, "WAITING");
    await bo.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await bo.clock.runFor(1000);
    await waitForGame(bo);
  });

  test("plain HTTP and a clock five minutes off change nothing", async (t) => {
    const { host, bo } = await twoPhones(t, (page) =>
      page.clock.setSystemTime(Date.now() + 300_000),
    );
    assert.ok((await bo.evaluate(() => Date.now())) - Date.now() > 250_000);
    const extras = () => [
      crypto.randomUUID,
      navigator.locks,
      navigator.wakeLock,
      navigator.clipboard,
    ];
    assert.deepEqual((await bo.evaluate(extras)).filter(Boolean), []);
    await button(host, "Start").click();
    await until(() => timersAgree(host, bo));
    await button(host, "Skip").click();
    await until(async () => (await secondsLeft(bo)) > 60);
    await bo.clock.setSystemTime(Date.now() - 300_000);
    await until(() => timersAgree(host, bo));
  });
});
