/** @import { GameClient, Screen } from "../types/screen.js" */
/** @import { Child } from "./dom.js" */
import { render } from "./dom.js";
import { play } from "./sound.js";

const CHECK_MS = 50;

/**
 * How many of `count` things are on show, when they appear evenly from `firstMs` before a deadline
 * to `lastMs` before it.
 * @param {number} leftMs
 * @param {{ count: number, firstMs: number, lastMs: number }} timing
 */
export function shownBy(leftMs, { count, firstMs, lastMs }) {
  if (leftMs <= lastMs) return count;
  if (leftMs > firstMs) return 0;
  return 1 + Math.floor(((firstMs - leftMs) * (count - 1)) / (firstMs - lastMs));
}

/**
 * A screen that reveals things a step at a time. The step comes from match time alone, so every
 * device keeps pace, and a pause, a reload or a jump in a replay shows the right moment.
 * @template View
 * @param {HTMLElement} element
 * @param {GameClient<any, any>} client
 * @param {(view: View, now: number) => number} stepAt
 * @param {(view: View, step: number) => Child} draw
 * @returns {Screen<View> & { redraw(): void }}
 */
export function show(element, client, stepAt, draw) {
  /** @type {View | undefined} */
  let view;
  let step = 0;
  const redraw = () => {
    if (view === undefined) return;
    step = stepAt(view, client.matchTime());
    render(element, draw(view, step));
  };
  const timer = setInterval(() => {
    const next = view === undefined ? step : stepAt(view, client.matchTime());
    if (next === step + 1 && client.big) play({ notes: [next, next + 7], step: 0.05 });
    if (next !== step) redraw();
  }, CHECK_MS);
  return {
    redraw,
    update(latest) {
      view = latest;
      redraw();
    },
    destroy() {
      clearInterval(timer);
      view = undefined;
    },
  };
}

/**
 * A `ref` for the start of something that the player must do or see now. It scrolls there, and takes the
 * keyboard's focus unless the player has put it elsewhere.
 * @param {HTMLElement} start
 */
export function callToAct(start) {
  start.closest(".game")?.scrollTo(0, 0);
  if (document.activeElement === document.body) start.focus({ preventScroll: true });
}
