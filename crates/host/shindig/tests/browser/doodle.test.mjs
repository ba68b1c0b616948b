// One match of the drawing example. Ana draws with a mouse, and then Bo with a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { applyPatch } from "../../web/client/patch.js";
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
  waitForGame,
  waitForStatus,
} from "./harness.mjs";
import { startProxy } from "./proxy.mjs";
import { sentBefore } from "./secrets.mjs";
import { until } from "./wait.mjs";

const EVENTS_PER_SECOND = 120;

/** Rows of zigzags, there and back. Every point is a corner, so a lost one leaves white paper. */
const ZIGZAG = Array.from({ length: 1440 }, (_, index) => {
  const [row, step] = [Math.floor(index / 60), index % 60];
  return [28 + 16 * (row % 2 ? 59 - step : step), 20 + 30 * row + 15 * (step % 2)];
});
const LONG_STROKE = ZIGZAG.slice(0, 10 * EVENTS_PER_SECOND);
const BROKEN_STROKE = ZIGZAG.slice(LONG_STROKE.length);

const pointsOf = (pieces) => pieces.flatMap(({ points }) => points);
const strokesIn = (pieces) => pieces.filter(({ continues }) => !continues).length;
const viewFrom = (messages) =>
  messages.reduce((view, message) => (message.view ? applyPatch(view, message.view) : view), null);
const drawingOn = (page) => viewFrom(page.traffic.received).drawing;

/** Runs in the page. `isInked(point)` then says whether the canvas has anything there. */
function installInkFinder() {
  window.isInked = ([x, y]) => {
    const canvas = document.querySelector(".doodle canvas");
    const scale = canvas.width / 1000;
    const { data } = canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1);
    return data[1] < 200;
  };
}

/** Waits until the canvas has ink at the first points, and none at the second. */
function waitForInk(page, inked, blank = []) {
  const shows = ([inked, blank]) => inked.every(isInked) && !blank.some(isInked);
  return page.waitForFunction(shows, [inked, blank], { polling: 50 });
}

/** Waits until the drawer has had every answer, and then compares each page with `points`. */
async function checkDrawing(drawer, pages, points, blank) {
  await drawer.locator(".pen path").first().waitFor({ state: "detached" });
  assert.deepEqual(pointsOf(drawingOn(drawer)), points);
  for (const page of pages) {
    await waitForInk(page, points, blank);
    assert.deepEqual(drawingOn(page), drawingOn(drawer));
  }
}

/** Picks the first word. Gives that, and a mouse and fingers that take the paper's own units. */
async function takeTurn(page) {
  await page.locator(".offer button").first().click();
  await page.locator(".pen").waitFor();
  await page.locator(".tap-shield").waitFor({ state: "detached" });
  const paper = await page.locator(".pen").boundingBox();
  const session = await page.context().newCDPSession(page);
  const place = ([x, y]) => ({
    x: paper.x + (x * paper.width) / 1000,
    y: paper.y + (y * paper.height) / 750,
  });
  const mouse = (type, point) =>
    session.send("Input.dispatchMouseEvent", { type, ...place(point), button: "left" });
  return {
    word: await page.locator(".word").textContent(),
    mouse,
    /** Like a real mouse, it keeps its pace whether or not the page keeps up. */
    async drag(points) {
      const start = performance.now();
      const moves = [];
      for (const [index, point] of points.entries()) {
        const early = start + (1000 * (index + 1)) / EVENTS_PER_SECOND - performance.now();
        if (early > 0) await sleep(early);
        moves.push(mouse("mouseMoved", point));
      }
      await Promise.all(moves);
    },
    touch(type, ...fingers) {
      const touchPoints = fingers.map((point, id) => ({ id, ...place(point) }));
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    },
  };
}

/** Runs in the drawer's page. It counts pointer events, and lines that a frame failed to show. */
function watchPen() {
  const pen = document.querySelector(".pen");
  window.seen = { events: 0, handedOver: 0, gaps: 0 };
  pen.addEventListener("pointerdown", () => seen.events++);
  pen.addEventListener("pointermove", (event) => {
    if (event.buttons) seen.events += event.getCoalescedEvents().length;
  });
  const check = (line) => {
    seen.handedOver++;
    if (!isInked(line.getAttribute("d").split("L")[1].split(","))) seen.gaps++;
  };
  new MutationObserver((changes) => {
    const removed = changes.flatMap(({ removedNodes }) => [...removedNodes]);
    requestAnimationFrame(() => removed.forEach(check));
  }).observe(pen, { childList: true });
}

async function guess(page, text) {
  await page.getByLabel("Your guess").fill(text);
  await button(page, "Guess").click();
}

/** Every text in a value, without the names of its fields. */
const textsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);

test("Doodle", async (t) => {
  const world = await setUp(t, { binary: example("doodle") });
  const { server } = world;
  const network = await startProxy(t, server);
  const open = async (device, options) => {
    const page = await device(options);
    await page.addInitScript(installInkFinder);
    return Object.assign(page, { traffic: recordTraffic(page) });
  };
  const small = { viewport: { width: 800, height: 450 } };
  const [ana, bo, cy, di, tv] = await Promise.all([
    // Only a secure page, such as one on this address, is told of the moves between its frames.
    open(world.laptop, { ...small, baseURL: server.localUrl }),
    open(world.phone, { baseURL: network.url }),
    open(world.phone),
    open(world.phone),
    open(world.tv, small),
  ]);
  const code = await createParty(ana, "Ana");
  await joinParty(bo, code, "Bo");
  await Promise.all([joinParty(cy, code, "Cy"), openBigScreen(tv, code)]);
  await pickGame(ana, "doodle", { seconds: 180 });
  await startGame(ana);
  const { word, mouse, drag } = await takeTurn(ana);
  const everyone = [ana, bo, cy, di, tv];

  await t.test("ten seconds of a fast mouse lose no point and no connection", async (t) => {
    const sockets = () => everyone.map(({ traffic }) => traffic.sockets);
    const socketsBefore = sockets();
    await ana.evaluate(watchPen);
    await cy.getByLabel("Your guess").fill("<b>half a");
    await mouse("mousePressed", LONG_STROKE[0]);
    await drag(LONG_STROKE.slice(1));
    await mouse("mouseReleased", LONG_STROKE.at(-1));
    await checkDrawing(ana, [ana, bo, cy, tv], LONG_STROKE, BROKEN_STROKE.slice(1));
    assert.deepEqual(await ana.evaluate(() => seen), { events: 1200, handedOver: 1200, gaps: 0 });
    assert.equal(strokesIn(drawingOn(bo)), 1);
    assert.deepEqual(sockets(), socketsBefore);
    t.diagnostic(`1200 points went in ${drawingOn(bo).length} pieces`);
  });

  await t.test("a guess that was begun before all that is finished, and stays text", async () => {
    await cy.keyboard.type(" thought</b>");
    await cy.keyboard.press("Enter");
    await tv.locator(".guesses").getByText("<b>half a thought</b>").waitFor();
    assert.equal(await cy.getByLabel("Your guess").inputValue(), "");
  });

  await t.test("a latecomer has the whole drawing", async () => {
    await joinParty(di, code, "Di");
    await waitForGame(di);
    await checkDrawing(ana, [di], LONG_STROKE, BROKEN_STROKE.slice(1));
  });

  await t.test("a kill -9 in mid-stroke loses no point, and doubles none", async (t) => {
    const { sent, received } = ana.traffic;
    const acknowledged = () => {
      const highest = Math.max(...received.map(({ ack = 0 }) => ack));
      const answered = sent.filter(({ seq, input }) => seq <= highest && input?.points);
      return pointsOf([...new Map(answered.map(({ seq, input }) => [seq, input])).values()]);
    };
    await mouse("mousePressed", BROKEN_STROKE[0]);
    await drag(BROKEN_STROKE.slice(1, 20));
    await until(() => acknowledged().length > LONG_STROKE.length);
    const dragging = drag(BROKEN_STROKE.slice(20, 140));
    await sleep(300);
    await server.kill("SIGKILL");
    await dragging;
    await waitForStatus(ana, "offline");
    await drag(BROKEN_STROKE.slice(140, 200));
    const promised = acknowledged();
    const unanswered = LONG_STROKE.length + 200 - promised.length;
    assert.equal(await ana.locator(".pen path").count(), unanswered, "the drawer sees the rest");

    const heard = received.length;
    await server.start();
    const snapshot = await until(() => received.slice(heard).find(({ view }) => view));
    const restored = pointsOf(viewFrom([snapshot]).drawing);
    assert.deepEqual(restored.slice(0, promised.length), promised);
    t.diagnostic(`${promised.length} points were acknowledged, and ${restored.length} restored`);

    for (const page of everyone) await waitForStatus(page, "playing");
    await ana.locator(".paused").waitFor({ state: "detached" });
    await drag(BROKEN_STROKE.slice(200));
    await mouse("mouseReleased", BROKEN_STROKE.at(-1));
    await checkDrawing(ana, everyone, ZIGZAG);
    assert.equal(strokesIn(drawingOn(tv)), 2);
  });

  await t.test("undo takes back the whole of the last stroke", async () => {
    await button(ana, "Undo").click();
    for (const page of everyone) await waitForInk(page, LONG_STROKE, BROKEN_STROKE.slice(1));
  });

  await t.test("the screens of a drawer and a guesser are accessible", async () => {
    await Promise.all([ana, cy].map(checkAccessibility));
  });

  await t.test("the word reaches nobody who has not guessed it before the reveal", async () => {
    for (const page of [bo, di]) {
      await guess(page, word);
      await page.locator(".word").getByText(word).waitFor();
    }
    await cy.locator(".scores .right").nth(1).waitFor();
    await guess(cy, word);
    for (const page of [cy, tv]) {
      await page.locator(".reveal").getByText(word).waitFor();
      const before = sentBefore(page, ({ phase }) => phase === "reveal");
      const told = textsIn(before.map(({ message, view }) => [message.events, view]));
      assert.doesNotMatch(told.join(), new RegExp(`\\b${word}\\b`, "i"));
    }
  });

  const { word: secondWord, touch } = await takeTurn(bo);
  const dot = [500, 100];
  const line = [200, 400, 600].map((x) => [x, 400]);
  const palm = [850, 650];

  await t.test("a tap makes a dot, and a second finger neither draws nor zooms", async () => {
    await touch("touchStart", dot);
    await touch("touchEnd");
    await bo.getByLabel("Red", { exact: true }).tap();
    await bo.getByLabel("Thick").tap();
    await touch("touchStart", line[0]);
    await touch("touchStart", line[0], [300, 450]);
    for (const point of line.slice(1)) await touch("touchMove", point, palm);
    await touch("touchEnd");
    await checkDrawing(bo, everyone, [dot, ...line], [palm, LONG_STROKE[0]]);
    const { colour, width } = drawingOn(tv).at(-1);
    assert.deepEqual([colour, width], [3, 2]);
    assert.deepEqual(await bo.evaluate(() => [visualViewport.scale, scrollY]), [1, 0]);
  });

  await t.test("clearing takes two presses", async () => {
    await button(bo, "Clear").tap();
    assert.ok(!bo.traffic.sent.some(({ input }) => input?.type === "clear"));
    await button(bo, "Sure?").press("Enter");
    await waitForInk(tv, [], [dot, ...line]);
  });

  await t.test("a stroke that comes too late disappears, with the reason", async () => {
    network.goDown();
    await waitForStatus(bo, "offline");
    await touch("touchStart", dot);
    await touch("touchEnd");
    await bo.locator(".pen path").waitFor({ state: "attached" });
    await Promise.all([ana, cy, di].map((page) => guess(page, secondWord)));
    await tv.locator(".reveal").waitFor();
    network.comeBack();
    await bo.locator(".toast.bad").getByText("The game moved on").waitFor();
    assert.equal(await bo.locator(".pen path").count(), 0);
    await waitForInk(bo, [], [dot]);
  });

  await t.test("the replay shows the drawing as it was at any moment, and plays on", async () => {
    await useMenu(ana, "End the match");
    await cy.goto(await cy.getByRole("link", { name: "Details and replay" }).getAttribute("href"));
    await cy.locator("h2", { hasText: `Ana drew ${word}` }).waitFor();
    const [answer] = await Promise.all([
      cy.waitForResponse(/replay\/2$/),
      cy.getByRole("link", { name: "Watch the replay" }).click(),
    ]);
    let view = null;
    const moments = (await answer.json()).views.map(([at, patch]) => {
      view = applyPatch(view, patch);
      return { at, points: pointsOf(view.drawing).length };
    });
    const seekTo = (points) => {
      const { at } = moments.find((moment) => moment.points >= points);
      return cy.getByLabel("Time", { exact: true }).fill(String(at));
    };
    await button(cy, "Pause").click();
    await seekTo(ZIGZAG.length);
    await waitForInk(cy, ZIGZAG);
    await seekTo(600);
    await waitForInk(cy, ZIGZAG.slice(0, 600), BROKEN_STROKE);
    await cy.getByLabel("Speed").selectOption("4");
    await button(cy, "Play").click();
    await waitForInk(cy, LONG_STROKE);
  });
});
