/** @import { NamedResult, View } from "../../types/generated/ranking-file.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatBadge } from "../../ui/seats.js";
import { callToAct, shownBy } from "../../ui/show.js";
import { orderOf } from "./draft.js";
import { isTied, placeName } from "./places.js";
import { honours, roundScores } from "./scores.js";

/** @typedef {Extract<View, { phase: "RESULTS_REVEAL" }>} Results */

/** One step for each item, from last place up, and one more for the points. @param {View} view @param {number} now */
export function resultsStep(view, now) {
  if (view.phase !== "RESULTS_REVEAL") return 0;
  const count = view.consensusOrder.length + 1;
  return shownBy((view.endsAt ?? now) - now, { count, firstMs: 7700, lastMs: 4700 });
}

/** @param {Results} view @param {GameClient<any, any>} client @param {number} step */
export function roundResults(view, client, step) {
  const own = view.playerResults.find(({ seat }) => seat === client.seat);
  const count = view.consensusOrder.length;
  const hasPoints = step > count;
  const rows = view.consensusOrder.map((_, index) => row(view, index, index >= count - step, own));
  const heading = (/** @type {string} */ text) => h("span", null, text);
  return h(
    ".outcome",
    { tabindex: 0, role: "group", "aria-label": "This round's results" },
    own && ownPoints(own, hasPoints),
    h(
      ".consensus",
      { class: own && "compared" },
      h(
        "h3",
        null,
        heading("The group's order"),
        own && heading(own.hasAnswered ? "Yours" : "Random for you"),
      ),
      h("ol.plain", null, rows),
    ),
    (hasPoints || client.big) && roundScores(view.playerResults, client.seat, hasPoints),
  );
}

/** @param {NamedResult} own @param {boolean} hasPoints */
function ownPoints(own, hasPoints) {
  if (!hasPoints)
    return h("p.own-points", { key: "wait", tabindex: -1, ref: callToAct }, "And the group says…");
  return h("p.own-points.pop", null, h("strong", null, `+${own.roundScore}`), honours(own));
}

/** @param {Results} view @param {number} index @param {boolean} isShown @param {NamedResult} [own] */
function row(view, index, isShown, own) {
  const { item, avgRank, place } = view.consensusOrder[index];
  const { items } = view.category;
  const choice = (/** @type {NamedResult} */ { ranking }) => items[orderOf(ranking)[index]];
  const agreed = view.playerResults.filter((one) => one.hasAnswered && choice(one) === item);
  const places = view.consensusOrder.map((one) => one.place);
  // Among more than ten, two different means can be the same to one decimal.
  const decimals = view.playerResults.length > 10 ? 2 : 1;
  const isMatch = isShown && own && agreed.includes(own);
  const style = { "--share": (items.length + 1 - avgRank) / items.length };
  return h(
    "li",
    { class: (isShown ? place === 1 : index === 0) && "top" },
    h("span.place", null, isShown ? placeName(places, index) : index + 1),
    isShown
      ? h(
          ".entry.pop",
          { key: "shown", style },
          h("bdi.grow", null, item),
          !own &&
            h(
              "span.agreed",
              { role: "img", "aria-label": `${agreed.length} put it here` },
              agreed.map(({ seat }) => seatBadge(seat)),
            ),
          h(
            "span.mean",
            null,
            h("small", null, isTied(places, index) ? "tied " : "avg "),
            avgRank.toFixed(decimals),
          ),
        )
      : h(".entry.covered", null, "?"),
    own &&
      h(
        ".mine",
        { class: isMatch && "match" },
        h("span.visually-hidden", null, isMatch ? "Yours, the same: " : "Yours: "),
        h("bdi.grow", null, choice(own)),
        isMatch && icon("check"),
      ),
  );
}
