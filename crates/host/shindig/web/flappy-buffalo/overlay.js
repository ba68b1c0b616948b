// What lies over the sky: the room's bar, the score, and a card before and after a flight.

import { meter, ranking } from "../board/parts.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { muteButton } from "../ui/sound.js";
import { ART } from "./art.js";
import { RULES_VERSION } from "./flight.js";

/** @import { Connection, RunState, Snapshot } from "../shared/room-client.js" */

/**
 * @typedef {object} View
 * @property {"ready" | "flying" | "paused" | "falling" | "over"} phase
 * @property {number} score
 * @property {number} best
 * @property {boolean} isRecord
 * @property {boolean} isSurging
 * @property {Connection} connection
 * @property {RunState} runState
 * @property {Snapshot | null} snapshot
 * @property {string} nickname
 */

/** @type {Record<RunState, string>} */
const FATES = {
  local: "Flown offline, so this one is just for you",
  registering: "Sending your score…",
  registered: "Sending your score…",
  pending: "Sending your score…",
  submitted: "Shared as",
  rejected: "The room could not take this score",
};

/** @param {View} view @param {{ press: () => void, redraw: () => void }} actions */
export function overlay(view, { press, redraw }) {
  const { phase, score } = view;
  return h(
    ".overlay",
    null,
    h(
      "header",
      null,
      h("a.button.icon-button", { href: "./", "aria-label": "Leave the game" }, icon("close")),
      h(".grow", null, roomBar(view)),
      muteButton(() => redraw()),
    ),
    phase === "ready" && welcome(view),
    phase !== "ready" && phase !== "over" && h("p.score.pop", { key: score }, score),
    phase === "paused" && h("p.prompt.card", null, "Paused. Flap to fly on"),
    phase === "over" && result(view, press),
  );
}

/** @param {View} view */
function roomBar({ connection, snapshot }) {
  if (connection === "connecting") return null;
  if (connection !== "online" || !snapshot) return h("p.note", null, "Playing offline");
  return meter(snapshot) ?? h("p.note", null, `${Math.max(snapshot.activePlayers, 1)} playing now`);
}

/** @param {View} view */
function welcome({ best }) {
  const worth = (/** @type {"sun" | "snowflake"} */ kind, /** @type {string} */ points) =>
    h("span", null, h("img", { src: ART[kind], alt: kind }), points);
  return [
    h("h1.title.pop", null, h("span", null, "Flappy"), " ", h("span", null, "Buffalo")),
    h(
      ".prompt.card.stack.rise",
      null,
      h(
        "h2",
        null,
        matchMedia("(pointer: coarse)").matches ? "Tap to flap" : "Space or click to flap",
      ),
      h("p.worth.display", null, worth("sun", "+1"), worth("snowflake", "+3")),
      h(
        "p.small.muted",
        null,
        "Everyone’s pickups fill one bar. When it’s full, they count double.",
      ),
      best > 0 && h("p.display", null, `Your best: ${best}`),
    ),
  ];
}

/** @param {View} view @param {() => void} press */
function result({ score, best, isRecord, runState, connection, snapshot, nickname }, press) {
  const board = snapshot?.leaderboards.find(
    ({ gameId, rulesVersion }) => gameId === "flappy-buffalo" && rulesVersion === RULES_VERSION,
  );
  const isWaiting = ["registering", "pending"].includes(runState) && connection !== "online";
  const fate = isWaiting ? "It will be sent when you’re back online" : FATES[runState];
  const nameShown = runState === "submitted" && h("b", null, ` ${nickname}`);
  return h(
    "section.result.card.stack.pop",
    { "data-run-state": runState },
    h("h1", null, isRecord ? "New best!" : "Bonk!"),
    h("p.final.display", null, score),
    !isRecord && best > 0 && h("p.display", null, `Your best: ${best}`),
    h(
      "p.small.muted",
      null,
      score > 0 ? [fate, nameShown] : "It takes a point to get on the board",
    ),
    board && ranking(board.entries, { places: 5, own: nickname }),
    h("button.primary", { type: "button", onclick: press }, "Fly again"),
    h("a.small", { href: "board" }, "See the live board"),
  );
}
