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
    let x = 0;
    let y = 0;
    let count = 0;
    for (let at = pixels.indexOf(wanted); at >= 0; at = pixels.indexOf(wanted, at + 1)) {
      x = x + (at % width);
      y = y + Math.floor(at / width);
      count = count + 1;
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

/** The views and frames that one seat gets from a journal, given as a list of its lines. */
export function replayed(journal, seat = 0) {
  const input = journal.map((line) => JSON.stringify(line)).join("\n");
  const output = execFileSync(BINARY, ["replay", "-", "--as", String(seat), "--json"], { input });
  const lines = String(output)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const all = (kind) => lines.flatMap((line) => line[kind] ?? []);
  return { views: all("view"), frames: all("frame") };
}

/** The first view and frame that the first of eight seats gets. */
export function opening(game) {
  const players = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
  const { views, frames } = replayed([
    { game, seed: 1, players },
    { at: 1, end: "early" },
  ]);
  return { view: views[0], frame: frames[0] };
}

/**
 * Shows a game's screen at a moment that stands still, as a replay does. Calling it again jumps to
 * another. `before` is the frame that came just before. What the screen sends is kept in the page's
 * `still.sent`, and how it steers in `still.steered`.
 */
export async function showStill(
  page,
  game,
  { view, before, frame, seat = 0, big = false, time = 0 },
) {
  if (page.url() === "about:blank") await page.goto("./");
  const show = async ({ game, view, before, frame, seat, big, time }) => {
    if (window.still?.seat !== seat) {
      window.still?.screen.destroy();
      const load = (path) => import(new URL(path, document.querySelector("script[src]").src));
      const { Frames } = await load("../client/frames.js");
      const { loadGame, mountGame } = await load("../ui/stage.js");
      await loadGame(game);
      document.documentElement.classList.toggle("big", big);
      const app = document.querySelector("#app");
      if (app)
        app.outerHTML = `<main class="shell"><div class="top-bar"></div><div class="stage"></div></main>`;
      const frames = new Frames();
      const between = frames.between.bind(frames);
      frames.between = (delay) => between(delay, 0);
      const sent = [];
      const steered = [];
      const send = async (input) => void sent.push(input);
      const steer = (heading) => void steered.push(heading);
      const matchTime = () => window.still.time;
      const client = { seat, big, frames, send, matchTime, steer, onEvent() {} };
      const screen = mountGame(document.querySelector(".stage"), game, client);
      window.still = { seat, frames, sent, steered, screen };
    }
    window.still.time = time;
    const fields = (row) => Object.keys(row).map((name) => ({ name, scale: 1 }));
    const push = (at, { seats, ...world }) => {
      const values = [at, ...[world, ...seats].flatMap(Object.values)];
      window.still.frames.push({ world: fields(world), seat: fields(seats[0]) }, values, at);
    };
    window.still.frames.clear();
    if (before) push(-100, before);
    if (frame) push(0, frame);
    window.still.screen.update(view);
  };
  await page.evaluate(show, { game, view, before, frame, seat, big, time });
  if (frame) await waitForGamePhase(page, view.phase);
}
