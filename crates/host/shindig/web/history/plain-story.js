// The account of a game that gives none of its own: its log, as it is.

/** @import { Story } from "./types.js" */
import { h } from "../ui/dom.js";
import { describe } from "../ui/plain-screen.js";
import { seatTag } from "../ui/seats.js";
import { count, spelledOut } from "../ui/words.js";
import { moments, section } from "./story.js";

const ACTIONS_SHOWN = 500;

/** @type {Story} */
export function story({ players, initialState, actions, finalResults }) {
  const plain = (/** @type {unknown} */ value) =>
    value !== null && h(".plain-screen.small", null, describe(value));
  const lines = actions.slice(0, ACTIONS_SHOWN).map(({ at, type, payload }) => {
    const { seat, ...rest } = Object(payload);
    const name = players[seat];
    const details = name === undefined ? payload : Object.keys(rest).length > 0 ? rest : null;
    const who = name !== undefined && seatTag(seat, name);
    return { at, what: [h("b", null, spelledOut(type)), " ", who, plain(details)] };
  });
  const hidden = actions.length - lines.length;
  return [
    initialState !== null && section("At the start", plain(initialState)),
    section(
      "What happened",
      moments(lines) ?? h("p.muted", null, "The game kept no notes."),
      hidden > 0 && h("p.muted", null, `And ${count(hidden, "more action")}.`),
    ),
    finalResults.data !== null && section("At the end", plain(finalResults.data)),
  ];
}
