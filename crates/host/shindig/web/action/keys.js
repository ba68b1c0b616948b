/** @typedef {{ x: number, y: number }} Direction right and down the screen, each from -1 to 1 */

/** By position on the keyboard, so that WASD works on every layout. */
export const KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
};

/**
 * Reports each press and release of some keys, but not while the user types or a dialog is open,
 * and not the Space that presses a focused button. Keys are released when the page loses the keyboard.
 * @param {string[]} codes
 * @param {(held: string[], pressed?: string) => void} onChange `held` has the newest last
 * @param {AbortSignal} signal
 */
export function watchKeys(codes, onChange, signal) {
  /** @type {string[]} */
  let held = [];
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || isShortcut || !codes.includes(event.code)) return;
    if (event.code === "Space" && focusedButton()) return;
    event.preventDefault();
    if (held.includes(event.code)) return;
    if (!event.repeat) reclaimSpace();
    held = [...held, event.code];
    onChange(held, event.code);
  };
  /** @param {KeyboardEvent} event */
  const release = (event) => {
    if (!held.includes(event.code)) return;
    event.preventDefault();
    held = held.filter((code) => code !== event.code);
    onChange(held);
  };
  const releaseAll = () => {
    held = [];
    onChange(held);
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", releaseAll, { signal });
  // Before the button acts, so that a dialog which it opens does not hand the focus back to it.
  addEventListener("click", ({ detail }) => detail > 0 && reclaimSpace(), {
    signal,
    capture: true,
  });
}

/** What Space would press, outside any dialog. */
function focusedButton() {
  const focused = document.activeElement;
  const isButton = focused instanceof HTMLElement && focused.matches("button, summary");
  return isButton && !focused.closest("dialog") ? focused : null;
}

/** One who clicks a button or steers is not about to press that button with Space. */
function reclaimSpace() {
  focusedButton()?.blur();
}

/**
 * Where held keys point. Of two opposites the newer wins, so that a quick turn never stalls.
 * @param {string[]} held
 * @returns {Direction}
 */
export function directionOf(held) {
  /** @param {string[]} codes */
  const newest = (codes) => held.findLastIndex((code) => codes.includes(code));
  return {
    x: Math.sign(newest(KEYS.right) - newest(KEYS.left)),
    y: Math.sign(newest(KEYS.down) - newest(KEYS.up)),
  };
}

/**
 * Reports where the arrow keys or WASD point, whenever one is pressed or released.
 * @param {(direction: Direction) => void} onChange
 * @param {AbortSignal} signal
 */
export function watchArrows(onChange, signal) {
  watchKeys(Object.values(KEYS).flat(), (held) => onChange(directionOf(held)), signal);
}
