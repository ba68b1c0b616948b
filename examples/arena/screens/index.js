import { countdown } from "../../ui/countdown.js";
import { render } from "../../ui/dom.js";

/**
 * @param {HTMLElement} element
 * @param {{ matchTime: () => number }} client
 */
export const mount = (element, client) => ({
  /** @param {{ endsAt: number }} view */
  update: ({ endsAt }) => render(element, countdown({ now: client.matchTime, endsAt })),
  destroy() {},
});
