// A finished match: each round's consensus beside every player's own order.

/** @import { Deed, Story } from "../../history/types.js" */
/** @import { GameLog } from "../../types/generated/protocol.js" */
import { chapters, entries, section, who } from "../../history/story.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { count } from "../../ui/words.js";
import { placeName } from "./places.js";

/** @type {Story} */
export const story = (log) =>
  chapters(log, "round_start").map(([{ roundNumber, category }, ...rest]) => {
    const title = [`Round ${roundNumber}: `, h("bdi", null, category)];
    const result = rest.find(({ type }) => type === "round_result");
    if (!result) return section(title, h("p.muted", null, "This round was not finished."));
    const consensus = result.consensusRanking;
    const outliers = rest.filter(({ type }) => type === "outlier_awarded");
    /** @type {Deed[]} */
    const scores = result.playerScores;
    const players = [...scores]
      .sort((one, other) => other.points - one.points)
      .map((score) => player(log, score, consensus, outliers));
    const group = [
      h("h3", null, "The group’s order"),
      order(consensus, consensus, result.consensusPlaces),
    ];
    return section(title, entries([group, ...players]));
  });

/** @param {GameLog} log @param {Deed} score @param {string[]} consensus @param {Deed[]} outliers */
function player(log, score, consensus, outliers) {
  // Older logs do not say who answered.
  const { seat, submittedOrder, distance, points, isExactMatch, hasAnswered = true } = score;
  const outlier = outliers.find((one) => one.seat === seat);
  const apart = hasAnswered ? `Distance ${Math.round(distance * 100) / 100}` : "No answer";
  return [
    h(
      "p.row",
      null,
      h("span.grow", null, who(log, seat)),
      h("span.small.muted", null, apart),
      h("b", null, count(points, "pt")),
    ),
    hasAnswered && order(submittedOrder, consensus),
    isExactMatch && h("p", null, h("span.chip.bonus", null, icon("trophy"), "Exact match")),
    outlier &&
      h("p.small", null, h("span.chip.bonus", null, icon("trophy"), "Outlier bonus"), [
        " furthest out on ",
        h("bdi", null, outlier.outlierItem),
      ]),
  ];
}

/**
 * Items in the group's own place stand out.
 * @param {string[]} items
 * @param {string[]} consensus
 * @param {number[]} [places] where some may be tied
 */
function order(items, consensus, places = items.map((_, index) => index + 1)) {
  const chip = (/** @type {string} */ item, /** @type {number} */ index) =>
    h(
      "li.chip",
      { class: item === consensus[index] && "good" },
      placeName(places, index),
      h("bdi", null, item),
    );
  return h("ol.row.plain", null, items.map(chip));
}
