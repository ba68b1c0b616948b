// What a game's `history.js` builds its account of a match from.

/** @import { GameLog } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Deed, Log } from "./types.js" */
import { h } from "../ui/dom.js";
import { seatColor, seatTag } from "../ui/seats.js";
import { clockTime } from "../ui/words.js";

/** The actions of these types, or all, in order. @param {GameLog} log @param {string[]} types @returns {Deed[]} */
export function deeds({ actions }, ...types) {
  const wanted = actions.filter(({ type }) => types.length === 0 || types.includes(type));
  return wanted.map(({ at, type, payload }) => ({ ...payload, at, type }));
}

/** The log in runs, each starting with an action of type `opener`. @param {GameLog} log @param {string} opener */
export function chapters(log, opener) {
  /** @type {Deed[][]} */
  const runs = [];
  for (const deed of deeds(log)) {
    if (deed.type === opener) runs.push([]);
    runs.at(-1)?.push(deed);
  }
  return runs;
}

/** @param {GameLog} log @param {number} seat */
export const who = ({ players }, seat) => seatTag(seat, players[seat]);

/** Text that a player or a pack wrote. @param {string} text */
export const quoted = (text) => h("q", null, h("bdi", null, text));

/** @param {Child} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section.panel.stack", null, h("h2", null, title), content);

/** A list with a rule between its entries. @param {Child[]} items */
export function entries(items) {
  const lines = items.map((item) => h("li", null, item));
  return h("ul.entries.plain", null, lines);
}

/** A timeline, or `null` if it is empty. @param {{ at: number, what: Child }[]} lines */
export function moments(lines) {
  const line = (/** @type {{ at: number, what: Child }} */ { at, what }) =>
    h("li", null, h("span.muted.small", null, clockTime(at)), h("div", null, what));
  return lines.length > 0 ? h("ol.moments.plain", null, lines.map(line)) : null;
}

/**
 * A bar for each seat that is in the results, longest first.
 * @param {Log} log
 * @param {number[]} values by seat
 * @param {(value: number, seat: number) => string} label
 */
export function bars(log, values, label) {
  const counted = [...values.entries()].filter(([seat]) => !log.voidSeats?.includes(seat));
  const most = Math.max(1, ...counted.map(([, value]) => value));
  const bar = (/** @type {[number, number]} */ [seat, value]) =>
    h(
      "li",
      { style: { "--share": value / most, "--color": seatColor(seat) } },
      who(log, seat),
      h("span.small", null, label(value, seat)),
    );
  const sorted = counted.sort((one, other) => other[1] - one[1]);
  return h("ul.bars.plain", null, sorted.map(bar));
}

/**
 * Lines over time, from zero.
 * @param {string} label what it shows, for those who cannot see it
 * @param {{ name: Child, color: string, points: number[][], isArea?: boolean }[]} series each point
 *   is a time in ms and a value
 * @param {(value: number) => string} format
 */
export function chart(label, series, format) {
  const all = series.flatMap(({ points }) => points);
  const [end, top] = [0, 1].map((axis) => Math.max(1, ...all.map((point) => point[axis])));
  const line = (/** @type {typeof series[0]} */ { color, points, isArea }) => {
    const placed = points.map(([at, value]) => [(100 * at) / end, 100 - (100 * value) / top]);
    const base = isArea ? [placed.at(-1)?.[0] ?? 0, 100, 0, 100] : [];
    const paint = isArea ? { fill: color, "fill-opacity": 0.6 } : { fill: "none", stroke: color };
    return h("polyline", { points: [...placed, ...base].join(" "), ...paint });
  };
  const key = (/** @type {typeof series[0]} */ { name, color }) =>
    h("li.key", { style: { "--color": color } }, name);
  const picture = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return h(
    "figure.chart.small",
    null,
    h("p.muted", null, format(top)),
    h("svg", { ...picture, role: "img", "aria-label": label }, series.map(line)),
    h("p.axis.muted", null, h("span", null, clockTime(0)), h("span", null, clockTime(end))),
    series.length > 1 && h("ul.row.plain", null, series.map(key)),
  );
}
