/** @import { Child } from "../ui/dom.js" */
/** @import { Surface } from "./surface.js" */
import { firstAndOwn, isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { seatColor, seatTag } from "../ui/seats.js";
import { loadStyle } from "../ui/style.js";
import { INK } from "./surface.js";

loadStyle(new URL("style.css", import.meta.url));

/** With more players than this, a narrow screen has no room for names. */
const NAMES_THAT_FIT = 3;
/** How many of a crowd are shown, besides oneself. */
const LEADERS = 6;

/** @typedef {{ name: string, seat?: number, score?: Child, note?: Child, isOut?: boolean }} Player */

/**
 * The players: a strip on a narrow screen, and a column on a wide one. A `seat` is needed only if
 * the list is not by seat. Of a crowd it shows the leaders and oneself.
 * @param {Player[]} players
 * @param {number | null} ownSeat
 */
export function roster(players, ownSeat) {
  const all = players.map((player, index) => ({ seat: index, ...player }));
  const isOwn = (/** @type {Player} */ { seat }) => seat === ownSeat;
  const shown = isCrowd(all.length) ? firstAndOwn(all.sort(byScore), LEADERS, isOwn) : all;
  const hidden = all.length - shown.length;
  return h(
    "ul.plain.action-roster",
    { "aria-label": "Players", class: players.length > NAMES_THAT_FIT && "is-crowded" },
    shown.map(({ seat, name, score, note, isOut }) =>
      h(
        "li",
        {
          key: seat,
          "data-seat": seat,
          class: [seat === ownSeat && "is-own", isOut && "is-out"],
        },
        seatTag(seat, name),
        note && h("small", null, note),
        h("b", null, score),
      ),
    ),
    hidden > 0 && h("li.others", null, `+${hidden}`),
  );
}

/** Scores that are not numbers leave the game's own order. @param {Player} one @param {Player} other */
const byScore = (one, other) => Number(other.score) - Number(one.score) || 0;

/**
 * A card over the field, which takes no touch. A new `key` makes it pop up again.
 * @param {string} key
 * @param {Child[]} children
 */
export function banner(key, ...children) {
  return h(".card.pop.action-banner", { key }, ...children);
}

/**
 * Labels an avatar whose edge is at the origin: with "YOU" on a pointer, or else with initials.
 * @param {Surface} surface
 * @param {{ seat: number, name: string, isOwn: boolean }} player
 * @param {boolean} [isBelow] whether the label hangs below the origin
 */
export function drawLabel(surface, { seat, name, isOwn }, isBelow = false) {
  const side = isBelow ? 1 : -1;
  if (!isOwn) {
    const style = { size: 13, color: seatColor(seat), outline: INK };
    return surface.write(initials(name), 0, 8 * side, style);
  }
  surface.box({ x: -20, y: 16 * side - 8.5, width: 40, height: 17 }, "#fff", 7);
  surface.polygon([-6, 8 * side, 6, 8 * side, 0, side], "#fff");
  surface.write("YOU", 0, 16 * side + 1, { size: 13, color: INK, maxWidth: 34 });
}

/** @param {string} name */
function initials(name) {
  const [first, ...rest] = name.split(" ").map((word) => [...word]);
  const last = rest.at(-1);
  return (last ? [first[0], last[0]] : first.slice(0, 2)).join("");
}
