// What tests of canvas games share: finding a player in the picture, real fingers, and stills.

import { execFileSync } from "node:child_process";
import { BINARY } from "./harness.mjs";

/** Runs in the page. `findPlayer()` then says where a colour, by default the first seat's, is. */
export function installFinder(color) {
  const [red, green, blue] = (color ?? "#ff6b8b").match(/\w\w/g).map((part) => parseInt(part, 16));
  const [wanted] = new Uint32Array(new Uint8Array([red, green, blue, 255]).buffer);
  window.findPlayer = () => {
    const canvas = document.querySelector(".action canvas");
    if (!canvas) return null;
    const { width, height, clientWidth } = canvas;
    const pixels = new Uint32Array(
      canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer,
    );
    let [x, y, count] = [0, 0, 0];
    for (let at = pixels.indexOf(wanted); at >= 0; at = pixels.indexOf(wanted, at + 1)) {
      [x, y, count] = [x + (at % width), y + Math.floor(at / width), count + 1];
    }
    const scale = clientWidth / width / count;
    return count ? { x: x * scale, y: y * scale } : null;
  };
}

/** Waits for the game's own phase, such as `ACTIVE`. */
export function waitForGamePhase(page, phase) {
  return page.locator(`.action[data-phase="${phase}"]`).waitFor();
}

/** Puts a finger down at the first point and drags it through the rest. Returns what lifts it. */
export async function holdFinger(page, ...points) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const [index, point] of points.entries()) {
    await touch(index ? "touchMove" : "touchStart", [point]);
  }
  return () => touch("touchEnd", []);
}

/** The middle of an element. */
export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where that player is drawn, once they are. */
export async function findPlayer(page) {
  return (await page.waitForFunction(() => window.findPlayer(), null, { polling: 50 })).jsonValue();
}

/** Waits until that player is drawn at least `distance` along `axis` from `start`. */
export function waitForMove(page, start, axis, distance) {
  const hasMoved = ([from, axis, distance]) => (window.findPlayer()?.[axis] - from) / distance >= 1;
  return page.waitForFunction(hasMoved, [start[axis], axis, distance], { polling: 50 });
}

/** The first view and frame that the first of eight seats gets. */
export function opening(game) {
  const players = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
  const input = `${JSON.stringify({ game, seed: 1, players })}\n{"at":1,"end":"early"}`;
  const output = execFileSync(BINARY, ["replay", "-", "--as", "0", "--json"], { input });
  const lines = String(output)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return {
    view: lines.find(({ view }) => view).view,
    frame: lines.find(({ frame }) => frame).frame,
  };
}

/**
 * Shows a game's screen at a moment that stands still, as a replay does. Calling it again jumps to
 * another. What the screen sends is kept in the page's `still.sent`.
 */
export async function showStill(page, game, { view, frame, seat = 0, big = false }) {
  if (page.url() === "about:blank") await page.goto("./");
  const show = async ({ game, view, frame: { seats, ...world }, seat, big }) => {
    if (!window.still) {
      const load = (path) => import(new URL(path, document.querySelector("script[src]").src));
      const { Frames } = await load("../client/frames.js");
      const { loadGame, mountGame } = await load("../ui/stage.js");
      await loadGame(game);
      document.documentElement.classList.toggle("big", big);
      const app = document.querySelector("#app");
      app.outerHTML = `<main class="shell"><div class="top-bar"></div><div class="stage"></div></main>`;
      const [frames, sent] = [new Frames(), []];
      const send = async (input) => void sent.push(input);
      const client = { seat, big, frames, send, matchTime: () => 0, steer() {}, onEvent() {} };
      const screen = mountGame(document.querySelector(".stage"), game, client);
      window.still = { frames, sent, screen };
    }
    const fields = (row) => Object.keys(row).map((name) => ({ name, scale: 1 }));
    const values = [0, ...[world, ...seats].flatMap(Object.values)];
    window.still.frames.clear();
    window.still.frames.push({ world: fields(world), seat: fields(seats[0]) }, values);
    window.still.screen.update(view);
  };
  await page.evaluate(show, { game, view, frame, seat, big });
  await waitForGamePhase(page, view.phase);
}
