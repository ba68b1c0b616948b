// Who came where, in a match or over the whole party.

/** @import { Child } from "../ui/dom.js" */
import { andOthers, firstAndOwn, isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { characterBadge, characterColor, characterTag } from "../ui/seats.js";
import { ordinal } from "../ui/words.js";

const CONFETTI = 28;
const LONG_HEADLINE = 20;
/** More names than this do not fit on a step. */
const NAMES_SHOWN = 3;
/** How many of a crowd stand on one step, and how many head its table. */
const FACES_SHOWN = 10;
const ROWS_SHOWN = 10;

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
    const faces = isCrowd(placings.length) ? standing.slice(0, FACES_SHOWN) : standing;
    return h(
      `.step.step-${rank}`,
      { class: standing.length > 1 && "shared" },
      h(
        ".winners",
        null,
        faces.map(({ character }) =>
          h("span.bob", { style: { "--i": character } }, characterBadge(character)),
        ),
      ),
      names.length <= NAMES_SHOWN ? names : h("bdi", null, `${names.length} players`),
      h(".block", null, ordinal(rank)),
    );
  };
  return h(".podium", { "aria-hidden": true }, ranks.map(step));
}

/** Of a crowd it shows the top and one's own row, and the rest on request. @param {Placing[]} placings best first */
export function table(placings) {
  const hasPoints = placings.some(({ score }) => score !== 0);
  const list = (/** @type {Placing[]} */ some, classes = "") =>
    h(
      `ol.placings.plain${classes}`,
      { class: some.length > 6 && "many" },
      some.map((one, index) => row(one, index, hasPoints)),
    );
  if (!isCrowd(placings.length)) return list(placings);
  // A whole team may share a rank, and then its best come first.
  const all = [...placings].sort((one, other) => one.rank - other.rank || other.score - one.score);
  const rest = all.slice(ROWS_SHOWN);
  return h(
    ".long-table",
    null,
    list(
      firstAndOwn(all, ROWS_SHOWN, ({ isMe }) => isMe),
      ".leaders",
    ),
    h("details", null, h("summary", null, `Show all ${all.length}`), list(rest, ".rest")),
    h("p.others.muted.display", null, andOthers(rest.length)),
  );
}

/** @param {Placing} one @param {number} index @param {boolean} hasPoints */
function row(one, index, hasPoints) {
  return h(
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
}

export function confetti() {
  const piece = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", {
      style: { "--x": (index * 37) % 100, "--i": index, background: characterColor(index) },
    });
  return h(".confetti", null, Array.from({ length: CONFETTI }, piece));
}
