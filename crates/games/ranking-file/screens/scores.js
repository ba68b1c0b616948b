/** @import { NamedResult, View } from "../../types/generated/ranking-file.js" */
/** @import { Child } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";
import { seatTag } from "../../ui/seats.js";

/** More players than this take two columns on the big screen. */
const ONE_COLUMN = 7;

/** @param {NamedResult} result */
export function honours({ isExactMatch, isClosest, isOutlier, hasAnswered }) {
  return h(
    "span.honours",
    null,
    !hasAnswered && h("span.chip.idle", null, "No answer"),
    isExactMatch && h("span.chip.exact", null, "Exact order"),
    isClosest && h("span.chip.closest", null, "Closest"),
    isOutlier && h("span.chip.unique", null, "Most unique"),
  );
}

/**
 * Everyone's points for a round. Until they are due, the players wait in seat order.
 * @param {NamedResult[]} results
 * @param {number | null} me
 * @param {boolean} hasPoints
 */
export function roundScores(results, me, hasPoints) {
  const lines = hasPoints
    ? [...results]
        .sort((a, b) => b.roundScore - a.roundScore)
        .map((result) => ({ ...result, note: honours(result), points: result.roundScore }))
    : results;
  return h(".round-scores", { key: hasPoints }, h("h3", null, "Points"), board(lines, me, "+"));
}

/** The totals between rounds and at the end. @param {View} view @param {number | null} me */
export function standings(view, me) {
  const isLast = view.phase === "GAME_OVER" || view.round === view.totalRounds;
  const isLate = (/** @type {number} */ seat) => view.latecomers.includes(seat);
  const lines = view.scores
    .filter(({ seat }) => !isLate(seat) && !view.left.includes(seat))
    .sort((a, b) => b.totalScore - a.totalScore)
    .map((player) => ({ ...player, points: player.totalScore }));
  return h(
    "section.totals",
    { key: "totals", tabindex: 0, "aria-label": "Scores" },
    h("h2", null, isLast ? "Final scores" : `Scores after round ${view.round}`),
    me !== null &&
      isLate(me) &&
      h(
        "p.help",
        null,
        isLast ? "You came too late for this match." : "You play from the next round.",
      ),
    board(lines, me),
  );
}

/** @param {{ seat: number, name: string, points?: number, note?: Child }[]} lines @param {number | null} me */
function board(lines, me, sign = "") {
  const best = lines[0]?.points || 1;
  const isCrowded = lines.length > ONE_COLUMN;
  const style = { "--rows": Math.ceil(lines.length / (isCrowded ? 2 : 1)) };
  const rows = lines.map(({ seat, name, points, note }, index) =>
    h(
      "li",
      {
        key: seat,
        class: seat === me && "me",
        style: { "--i": index, "--share": (points ?? 0) / best },
      },
      h(".grow", null, seatTag(seat, seat === me ? `${name} (you)` : name), note),
      h("strong", null, points === undefined ? "?" : `${sign}${points}`),
    ),
  );
  return h("ol.board.plain", { class: isCrowded && "crowded", style }, rows);
}
