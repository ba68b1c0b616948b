// A move in each game. `input` is what the move looks like in the match's journal.

import assert from "node:assert/strict";
import { until } from "../wait.mjs";
import { KEYS } from "./page.mjs";

const ACTIVE = '.action[data-phase="ACTIVE"]';

export const GAMES = [
  { id: "token-race", players: 2, play: dragJoystick, input: /"(x|dx)":1/ },
  { id: "pixel-pushers", players: 2, play: dragJoystick, input: /"(x|dx|y|dy)":-?1/ },
  { id: "scroll-soul", players: 3, play: holdKey, input: /"dx":1/ },
  { id: "ranking-file", players: 3, play: sortAndLock, input: /SUBMIT/ },
  { id: "identity-crisis", players: 3, play: askOrAnswer, input: /IC_ASK_QUESTION|IC_VOTE/ },
];

async function dragJoystick(phone, tv, look) {
  await phone.waitFor(ACTIVE);
  await phone.hold({ x: 150, y: 450 }, { x: 180, y: 450 }, { x: 210, y: 450 });
  await checkPictures(phone, tv);
  await phone.lift();
  await look();
}

/** The key goes down at once, so that a slow machine does not leave the climber behind. */
async function holdKey(phone, tv, look) {
  await phone.key("keyDown", KEYS.ArrowRight);
  await phone.waitFor(ACTIVE);
  await checkPictures(phone, tv);
  await phone.key("keyUp", KEYS.ArrowRight);
  await look();
}

async function sortAndLock(phone, tv, look) {
  await checkLaidOut(phone, ".sorter");
  await checkLaidOut(tv, ".stickers");
  const [first, second] = await phone.texts(".sorter bdi");
  const from = await phone.find(".sorter li:nth-child(1) button");
  const to = await phone.find(".sorter li:nth-child(2) button");
  await phone.hold(from, { x: from.x, y: from.y + 20 }, to);
  await phone.lift();
  const hasSwapped = async () => {
    const order = await phone.texts(".sorter bdi");
    return order[0] === second && order[1] === first;
  };
  await until(hasSwapped, "the dragged item is second");
  await look();
  await phone.press("Lock in");
}

async function askOrAnswer(phone, tv, look) {
  await checkLaidOut(phone, ".table");
  await checkLaidOut(tv, ".table");
  await phone.click(".ideas button, .answers button");
  await look();
}

/** The game's style sheet applies, and this part of it takes a good share of the window. */
async function checkLaidOut(page, selector) {
  await page.waitFor(selector);
  const { display, share, isInside } = await page.evaluate((selector) => {
    const part = document.querySelector(selector);
    const { left, right, width, height } = part.getBoundingClientRect();
    return {
      display: getComputedStyle(part).display,
      share: Math.max(width / innerWidth, height / innerHeight),
      isInside: left >= -1 && right <= innerWidth + 1,
    };
  }, selector);
  assert.match(display, /flex|grid/, selector);
  assert.ok(isInside && share > 0.4, `${selector} takes ${share} of the window, or is outside it`);
}

/** Runs in the page. */
function readCanvas() {
  const canvas = document.querySelector(".action canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixels = new Uint32Array(data.buffer).filter((_, index) => index % 7 === 0);
  const { bottom, width, height } = canvas.getBoundingClientRect();
  return {
    colours: new Set(pixels).size,
    sum: pixels.reduce((sum, pixel) => sum + pixel, 0),
    fits: bottom <= innerHeight + 1 && Math.max(width / innerWidth, height / innerHeight) > 0.5,
  };
}

/** Each page's canvas fills much of its window, with a picture that moves. */
async function checkPictures(...pages) {
  for (const page of pages) {
    await checkLaidOut(page, ".action");
    const before = await page.evaluate(readCanvas);
    await until(async () => {
      const { colours, sum, fits } = await page.evaluate(readCanvas);
      return fits && colours > 10 && sum !== before.sum;
    }, "the canvas fits, and has a picture that moves");
  }
}
