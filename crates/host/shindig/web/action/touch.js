/** @import { Direction } from "./keys.js" */

/** How far the knob goes from the middle, in CSS pixels. */
const THROW = 40;
const DEAD_ZONE = 9;

/**
 * Follows one finger, or the mouse, from when it goes down on `element` until it lifts.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent | null, isFirst: boolean) => void} onChange `null` when it lifts
 */
export function watchFinger(element, onChange) {
  /** @type {number | undefined} */
  let finger;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    finger = event.pointerId;
    element.setPointerCapture(finger);
    onChange(event, true);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === finger) onChange(event, false);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== finger) return;
      finger = undefined;
      onChange(null, false);
    });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Makes all of `area` a joystick, which appears where a finger lands and trails after it.
 * @param {HTMLElement} area
 * @param {(direction: Direction) => void} onChange of length 1, or 0 at rest
 * @param {number} [ways] how many directions there are; fewer make fewer messages
 */
export function joystick(area, onChange, ways = 32) {
  const base = document.createElement("div");
  const knob = document.createElement("div");
  base.className = "action-stick";
  base.append(knob);
  area.classList.add("action-stick-area");
  area.append(base);
  let origin = { x: 0, y: 0 };

  watchFinger(area, (event, isFirst) => {
    base.classList.toggle("is-held", event !== null);
    if (!event) {
      base.style.left = "";
      base.style.top = "";
      knob.style.translate = "";
      return onChange({ x: 0, y: 0 });
    }
    if (isFirst) origin = { x: event.clientX, y: event.clientY };
    const across = event.clientX - origin.x;
    const down = event.clientY - origin.y;
    const length = Math.hypot(across, down);
    const angle = Math.atan2(down, across);
    const share = Math.min(1, THROW / length);
    origin = { x: event.clientX - across * share, y: event.clientY - down * share };

    const { left, top } = area.getBoundingClientRect();
    base.style.left = `${origin.x - left}px`;
    base.style.top = `${origin.y - top}px`;
    knob.style.translate = `${across * share}px ${down * share}px`;

    const step = (2 * Math.PI) / ways;
    const snapped = Math.round(angle / step) * step;
    /** @param {number} part */
    const tidy = (part) => (length < DEAD_ZONE ? 0 : Math.round(part * 100) / 100 + 0);
    onChange({ x: tidy(Math.cos(snapped)), y: tidy(Math.sin(snapped)) });
  });
}
