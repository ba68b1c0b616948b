// What a player is shown when a game's screen throws.

import { el, h } from "./dom.js";

/**
 * It lies over the top of the screen, which may still be playable, until a view is drawn well.
 * @param {string} folder the address of the game's files
 */
export function screenApology(folder) {
  /** @type {HTMLElement} */
  const element = el(
    ".apology.card.row",
    { role: "alert", hidden: true },
    h("span.grow", null, "Something went wrong with this screen."),
    h("button", { onclick: () => location.reload() }, "Reload"),
  );
  // A screen also runs in its own timers and handlers.
  const onerror = (/** @type {ErrorEvent} */ { error }) => {
    if (error?.stack?.includes(folder)) element.hidden = false;
  };
  addEventListener("error", onerror);
  return {
    element,
    /** Calls the screen, whose failure must not stop the rest of the page. @param {() => void} call */
    attempt(call) {
      try {
        call();
        element.hidden = true;
      } catch (error) {
        element.hidden = false;
        reportError(error);
      }
    },
    remove() {
      removeEventListener("error", onerror);
      element.remove();
    },
  };
}
