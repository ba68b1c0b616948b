// The team shooter. Ana plays Red with her thumbs, and Bo plays Blue with keys and a mouse. Both
// keep to the streets in which they enter, which are too far apart for them to see each other.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { FrameDecoder } from "../../web/client/codec.js";
import { Frames, layoutOf } from "../../web/client/frames.js";
import { findPlayer, installFinder } from "./action.mjs";
import {
  button,
  checkAccessibility,
  createParty,
  example,
  joinParty,
  openBigScreen,
  pickGame,
  recordTraffic,
  setUp,
  startGame,
  useMenu,
  waitForResults,
} from "./harness.mjs";
import { until } from "./wait.mjs";

const COLORS = { Red: "#ff7088", Blue: "#4cc9ff" };
const MAP_HEIGHT = 720;
const SMALL = { viewport: { width: 800, height: 480 } };

/** Every frame that a page has been sent. */
function framesOf({ traffic }, layout) {
  const decoder = new FrameDecoder();
  const frames = new Frames();
  return traffic.received.filter(Buffer.isBuffer).map((bytes) => {
    frames.push(layout, decoder.decode(bytes.subarray(1)), 0, decoder.tables);
    return frames.newest;
  });
}

/** Waits until a page or a frame draws the fighters of just these teams. */
async function waitForTeams(page, teams) {
  const isDrawn = async (team) => {
    await page.evaluate(installFinder, COLORS[team]);
    return page.evaluate(() => window.findPlayer() !== null);
  };
  await page.locator(".scores").waitFor();
  for (const team of teams) await until(() => isDrawn(team), `${team} is drawn`);
  for (const team of Object.keys(COLORS)) assert.equal(await isDrawn(team), teams.includes(team));
}

const pictureOn = (page) => page.locator(".action canvas").evaluate((it) => it.toDataURL());

test("a match of Arena", async (t) => {
  const world = await setUp(t, { binary: example("arena"), args: ["--dev"] });
  const [listing] = await (await fetch(`${world.server.localUrl}api/games`)).json();
  const [ana, bo, tv] = [await world.phone(), await world.laptop(SMALL), await world.tv(SMALL)];
  for (const page of [ana, bo, tv]) page.traffic = recordTraffic(page);
  const code = await createParty(ana, "Ana");
  await joinParty(bo, code, "Bo");
  await openBigScreen(tv, code);
  await ana.locator(".players [data-member]").nth(1).waitFor();
  await pickGame(ana, "arena");
  await startGame(ana);

  const seenBy = (page) => framesOf(page, layoutOf(listing)).map(({ entities }) => entities);
  const latest = (page) => seenBy(page).at(-1);
  /** Where a player is, and which way along their street has more room. */
  const standing = async (page) => {
    const { y } = await until(() => latest(page)?.fighters[0]);
    return { y, way: y < MAP_HEIGHT / 2 ? 1 : -1 };
  };
  const hasRun = (page, { y, way }) => until(() => (latest(page).fighters[0].y - y) * way > 30);
  const hasFired = (page, way) =>
    until(() => latest(page).bullets.some(({ y }) => (y - latest(page).fighters[0].y) * way > 20));
  const isQuiet = (page) => until(() => latest(page).bullets.length === 0);

  await t.test("two thumbs run and fire at once", async () => {
    const start = await standing(ana);
    await ana.getByText("Drag on the left").waitFor();
    const session = await ana.context().newCDPSession(ana);
    const touch = (type, touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const thumbs = (down) => [90, 270].map((x, id) => ({ id, x, y: 480 + down }));
    await touch("touchStart", thumbs(0));
    await touch("touchMove", thumbs(40 * start.way));
    await Promise.all([hasRun(ana, start), hasFired(ana, start.way)]);
    await touch("touchEnd", []);
    await ana.getByText("Drag on the left").waitFor({ state: "detached" });
  });

  await t.test("keys run and fire, and so does the mouse", async () => {
    const start = await standing(bo);
    const keys = start.way > 0 ? ["KeyS", "KeyK"] : ["ArrowUp", "KeyI"];
    for (const key of keys) await bo.keyboard.down(key);
    await Promise.all([hasRun(bo, start), hasFired(bo, start.way)]);
    for (const key of keys) await bo.keyboard.up(key);
    await isQuiet(bo);

    const { way } = await standing(bo);
    await bo.evaluate(installFinder, "#c4edff");
    const gun = await findPlayer(bo);
    await bo.locator("canvas").click({ position: { x: gun.x, y: gun.y + 80 * way } });
    await hasFired(bo, way);
    const { aimX, aimY } = latest(bo).fighters[0];
    assert.deepEqual([aimX, aimY], [0, way], "it aims from where the fighter is drawn");
  });

  await t.test("a reload comes back to the same picture", async () => {
    await isQuiet(ana);
    await waitForTeams(ana, ["Red"]);
    const before = await until(async () => {
      const picture = await pictureOn(ana);
      const frames = seenBy(ana).length;
      await until(() => seenBy(ana).length > frames + 3);
      return picture === (await pictureOn(ana)) && picture;
    });
    await ana.reload();
    await until(async () => before === (await pictureOn(ana)), "the same picture");
    await checkAccessibility(ana);
  });

  await t.test("a player is sent no hidden enemy, and the big screen nobody", async () => {
    const seatsSeen = (page) =>
      new Set(seenBy(page).flatMap(({ fighters }) => fighters.map(({ seat }) => seat)));
    assert.deepEqual([ana, bo].map(seatsSeen), [new Set([0]), new Set([1])]);
    assert.ok(seenBy(tv).length > 20);
    assert.deepEqual(seenBy(tv).flatMap(Object.values).flat(), []);
    await tv.getByRole("list", { name: "Blue leaders" }).getByText("Bo").waitFor();
    await checkAccessibility(tv);
  });

  await t.test("the replay shows each viewer's own fog, wherever it is moved to", async () => {
    await useMenu(ana, "End the match");
    await waitForResults(ana);
    await Promise.all([ana.close(), tv.close()]);
    const history = () => bo.evaluate(async () => (await fetch("api/matches")).json());
    const { id } = await until(async () => (await history()).matches[0]);
    await bo.goto(`history#${id}/replay`);
    await button(bo, "Pause").click();
    const slider = bo.getByRole("slider");
    const end = await slider.getAttribute("max");
    for (const [eyes, teams] of [
      ["1", ["Blue"]],
      ["0", ["Red"]],
      ["audience", []],
      ["spectator", ["Red", "Blue"]],
    ]) {
      await bo.getByLabel("Whose eyes").selectOption(eyes);
      await waitForTeams(bo, teams);
    }
    await slider.fill(end);
    await bo.evaluate(() => new Promise(requestAnimationFrame));
    const last = await pictureOn(bo);
    await slider.fill("0");
    await until(async () => last !== (await pictureOn(bo)));
    await slider.fill(end);
    await until(async () => last === (await pictureOn(bo)));
  });

  await t.test(
    "the development page deals teams, and gives each device its own frames",
    async () => {
      await bo.goto("dev?players=2");
      for (const [name, teams] of [
        ["Big screen", []],
        ["Player 1", ["Red"]],
        ["Player 2", ["Blue"]],
      ]) {
        const frame = await (await bo.waitForSelector(`iframe[title="${name}"]`)).contentFrame();
        await waitForTeams(frame, teams);
        assert.deepEqual(await frame.locator(".top-bar .chip").allTextContents(), teams);
      }
    },
  );
});

test("the command line shows the entities that one viewer was sent", () => {
  const journal = [
    { game: "arena", seed: 1, players: ["Ana", "Bo"] },
    { at: 1, end: "early" },
  ];
  const input = journal.map((line) => JSON.stringify(line)).join("\n");
  const seatsShown = (...args) => {
    const text = String(execFileSync(example("arena"), ["replay", "-", ...args], { input }));
    const frame = text.match(/ frame +(.*)/)?.[1];
    return frame && JSON.parse(frame).entities.fighters.map(({ seat }) => seat);
  };
  assert.equal(seatsShown(), undefined);
  assert.deepEqual(seatsShown("--frames").sort(), [0, 1]);
  assert.deepEqual(seatsShown("--frames", "--as", "1"), [1]);
  assert.deepEqual(seatsShown("--frames", "--as", "audience"), []);
});
