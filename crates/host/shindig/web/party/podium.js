// Who came where, in a match or over the whole party.

/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { characterBadge, characterColor, characterTag } from "../ui/seats.js";
import { ordinal } from "../ui/words.js";

const CONFETTI = 28;
const LONG_HEADLINE = 20;
/** More names than this do not fit on a step. */
const NAMES_SHOWN = 3;

/**
 * @typedef {object} Placing
 * @property {number} character
 * @property {string} name
 * @property {number} rank
 * @property {number} score
 * @property {boolean} isMe
 * @property {Child} detail
 */

/** @param {string} text */
export const headline = (text) =>
  h("h1.pop", { class: text.length > LONG_HEADLINE && "long" }, text);

/** A picture of the top of the {@link table}, so screen readers skip it. @param {Placing[]} placings */
export function podium(placings) {
  const ranks = [...new Set(placings.map(({ rank }) => rank))].filter((rank) => rank <= 3);
  const step = (/** @type {number} */ rank) => {
    const standing = placings.filter((one) => one.rank === rank);
    const names = standing.map(({ name }) => h("bdi", null, name));
    return h(
      `.step.step-${rank}`,
      { class: standing.length > 1 && "shared" },
      h(
        ".winners",
        null,
        standing.map(({ character }) =>
          h("span.bob", { style: { "--i": character } }, characterBadge(character)),
        ),
      ),
      names.length <= NAMES_SHOWN ? names : h("bdi", null, `${names.length} players`),
      h(".block", null, ordinal(rank)),
    );
  };
  return h(".podium", { "aria-hidden": true }, ranks.map(step));
}

/** @param {Placing[]} placings best first */
export function table(placings) {
  const hasPoints = placings.some(({ score }) => score !== 0);
  const row = (/** @type {Placing} */ one, /** @type {number} */ index) =>
    h(
      "li.rise",
      {
        class: one.isMe && "me",
        style: { "--i": index },
        "data-rank": one.rank,
        "data-score": one.score,
      },
      h("span.rank.display", null, ordinal(one.rank)),
      h(
        "span.name",
        null,
        characterTag(one.character, one.name),
        one.isMe && h("span.small", null, " (you)"),
      ),
      h("span.score.display", null, hasPoints && one.score.toLocaleString("en")),
      h("span.detail", null, one.detail),
    );
  return h("ol.placings.plain", { class: placings.length > 6 && "many" }, placings.map(row));
}

export function confetti() {
  const piece = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", {
      style: { "--x": (index * 37) % 100, "--i": index, background: characterColor(index) },
    });
  return h(".confetti", null, Array.from({ length: CONFETTI }, piece));
}
