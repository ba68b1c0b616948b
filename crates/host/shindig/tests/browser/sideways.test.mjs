import assert from "node:assert/strict";
import { test } from "node:test";
import { opening, showStill } from "./action.mjs";
import { setUp } from "./harness.mjs";

/** Runs in the page. */
function measure() {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
  const names = boxes(".action-roster [data-seat]");
  const controls = boxes(".action .key, .action-stick");
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isClear = (name) => name.bottom <= innerHeight && !controls.some((it) => overlap(it, name));
  return { controls: controls.length, clearNames: names.filter(isClear).length };
}

test("on a small phone held sideways, no control covers any of eight names", async (t) => {
  const world = await setUp(t);
  for (const [game, controls] of [
    ["pixel-pushers", 1],
    ["scroll-soul", 3],
  ]) {
    const page = await world.phone({ viewport: { width: 568, height: 280 } });
    const { view, frame } = opening(game);
    await showStill(page, game, { view: { ...view, phase: "ACTIVE" }, frame });
    assert.deepEqual(await page.evaluate(measure), { controls, clearNames: 8 }, game);
  }
});
