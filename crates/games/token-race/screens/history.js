// A finished round: how the lead went, where the tokens were won, and any drops.

/** @import { Deed, Story } from "../../history/types.js" */
/** @import { GameLog } from "../../types/generated/protocol.js" */
import { chart, deeds, moments, section, who } from "../../history/story.js";
import { h } from "../../ui/dom.js";
import { seatColor } from "../../ui/seats.js";
import { count } from "../../ui/words.js";

/** @type {Story} */
export function story(log) {
  const tokens = deeds(log, "token_collected");
  const drops = deeds(log, "player_dropped", "player_returned").map(({ at, type, seat }) => ({
    at,
    what: [who(log, seat), type === "player_dropped" ? " dropped out" : " came back"],
  }));
  return [
    section("The race", tokens[0] ? race(log, tokens) : h("p.muted", null, "Nobody took a token.")),
    tokens[0] && section("Where the tokens were won", map(log.initialState.map, tokens)),
    drops[0] && section("Pauses", moments(drops)),
  ];
}

/** @param {GameLog} log @param {Deed[]} tokens */
function race(log, tokens) {
  const series = log.players.map((_, seat) => {
    const own = tokens.filter((token) => token.seat === seat);
    const steps = own.flatMap(({ at }, before) => [before, before + 1].map((held) => [at, held]));
    const points = [[0, 0], ...steps, [log.finalResults.durationMs, own.length]];
    return { name: who(log, seat), color: seatColor(seat), points };
  });
  return chart("Each runner’s tokens over time", series, (most) => count(most, "token"));
}

/** Each seat's dots keep to one side of their tile, so both show. @param {string[]} rows @param {Deed[]} tokens */
function map(rows, tokens) {
  const width = rows[0].length;
  const height = rows.length;
  const walls = rows.map((row, y) =>
    [...row].map((tile, x) => tile === "#" && h("rect", { x, y, width: 1, height: 1 })),
  );
  const dot = (/** @type {Deed} */ { seat, tile: { column, row } }) =>
    h("circle", { cx: column + (seat ? 0.7 : 0.3), cy: row + 0.5, r: 0.24, fill: seatColor(seat) });
  const label = "The arena, with each token in the colour of whoever took it";
  return h(
    "svg.map",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    h("rect", { width, height, rx: 0.3, fill: "#291e68" }),
    h("g", { fill: "#7150d0", "shape-rendering": "crispEdges" }, walls),
    tokens.map(dot),
  );
}
