// A double tap is one decision, so its second half must not press what its first half brought up.

import { el, topLayer } from "./dom.js";

/** As long as the slowest double click that systems allow by default. */
const GUARD_MS = 500;
/** A change may come from the server, and so a while after the tap that caused it. */
const RECENT_MS = 1000;

/** It lies over the spot. It listens, or a phone would pass the tap to the nearest thing that does. */
const shield = el(".tap-shield", { onclick: () => {} });
let last = { x: 0, y: 0, at: -Infinity };
let lifting = 0;

for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) {
  addEventListener(type, notePointer, { capture: true });
}

/** @param {PointerEvent} event */
function notePointer({ clientX, clientY }) {
  last = { x: clientX, y: clientY, at: performance.now() };
}

/**
 * Call it after drawing something new. If a finger has just been down, that spot ignores taps for a
 * moment. The rest of the screen, and the keyboard, work at once.
 */
export function guardTaps() {
  if (performance.now() - last.at > RECENT_MS) return;
  Object.assign(shield.style, { left: `${last.x}px`, top: `${last.y}px` });
  topLayer().append(shield);
  clearTimeout(lifting);
  lifting = setTimeout(() => shield.remove(), GUARD_MS);
}
