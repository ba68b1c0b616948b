// What the screens of all phases have in common.

/** @import { Child } from "../ui/dom.js" */
/** @import { Party } from "./types.js" */
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { keepFitting } from "./fit.js";

/**
 * A phase's screen: the time left, content that scrolls, and actions that stay within reach.
 * @param {Party} party
 * @param {string} name its class
 * @param {Child} content
 * @param {Child} [actions]
 */
export function screen({ room, client, big }, name, content, actions) {
  const { endsAt, phase } = room;
  return h(
    `main.screen.${name}`,
    { key: phase, tabindex: -1 },
    endsAt !== null && countdown({ now: () => client.roomTime(), endsAt }),
    h(".content", { tabindex: 0 }, h(".inside", { ref: big && keepFitting }, content)),
    actions && !big && h(".actions", null, actions),
  );
}

/** "Waiting for Ana to start…" @param {Party} party @param {string} deed */
export function waitingForHost({ room }, deed) {
  const host = room.members.find(({ id }) => id === room.host);
  const words = host
    ? ["Waiting for ", h("bdi", null, host.name), ` to ${deed}…`]
    : "The first to join is the host.";
  return h("p.waiting.display.muted", null, words);
}
