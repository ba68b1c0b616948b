/** @import { Reveal, View } from "../../types/generated/identity-crisis.js" */
/** @import { Epilogue } from "../../types/screen.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatTag } from "../../ui/seats.js";
import { callToAct, shownBy } from "../../ui/show.js";
import { columns, nameTag, portrait, signed, verdict } from "./cards.js";

/** How many cards have been turned over, from last place up. @param {View} view @param {number} now */
export function revealStep(view, now) {
  if (view.phase !== "RESULTS") return 0;
  const count = view.reveals.length;
  return shownBy(view.endsAt - now, { count, firstMs: 9200, lastMs: count > 4 ? 3500 : 5500 });
}

/** @param {Extract<View, { phase: "RESULTS" }>} view @param {number | null} me @param {number} step */
export function reveal(view, me, step) {
  const isTurned = (/** @type {Reveal} */ card) =>
    view.reveals.indexOf(card) >= view.reveals.length - step;
  const place = (/** @type {Reveal} */ card) => {
    const { earlyGuess, finalGuess } = view.players[card.seat];
    const isWinner = card.rank === 1 && card.score > 0;
    const notes = [
      !finalGuess && verdict(earlyGuess, true),
      verdict(finalGuess, false),
      !earlyGuess && !finalGuess && h("p.guess", null, "No guess"),
      h("p.total", null, isWinner && icon("crown"), `${signed(card.score)} points`),
    ];
    return h(
      "li",
      {
        key: card.seat,
        class: [card.seat === me && "own", isTurned(card) && isWinner && "winner"],
      },
      isTurned(card)
        ? nameTag(card, card, me, notes)
        : nameTag(card, null, me, portrait(card.seat)),
    );
  };
  // Seat order, since the order of the ranking would give the ending away.
  const cards = [...view.reveals].sort((a, b) => a.seat - b.seat);
  const own = cards.find(({ seat }) => seat === me);
  const title = () => {
    if (own && isTurned(own))
      return own.guessedCorrectly ? "You got it!" : "So that’s who you were!";
    if (own) return "You were…";
    const solved = cards.filter(({ guessedCorrectly }) => guessedCorrectly).length;
    return step < cards.length ? "Who was who?" : `${solved} of ${cards.length} worked it out!`;
  };
  const props = { tabindex: 0, "aria-label": "Everyone's cards", ...columns(cards.length) };
  return h(
    "section.play.whole-table.finale",
    { key: "finale" },
    h(
      ".spotlight",
      null,
      h("h2", { "aria-live": "polite", tabindex: -1, ref: callToAct }, title()),
    ),
    h("ul.table.plain", props, cards.map(place)),
  );
}

/** Who everyone was, the viewer first. @type {Epilogue<View>} */
export const epilogue = (view, me) => {
  if (view.phase !== "RESULTS") return null;
  const place = (/** @type {Reveal} */ { seat }) => (seat === me ? -1 : seat);
  const line = (/** @type {Reveal} */ { seat, name, identity }) =>
    h(
      "li",
      { class: seat === me && "own" },
      seatTag(seat, seat === me ? "You" : name),
      h("span.visually-hidden", null, seat === me ? " were " : " was "),
      h("strong", null, h("bdi", null, identity)),
    );
  const lines = [...view.reveals].sort((one, other) => place(one) - place(other)).map(line);
  return h("ul.who-was-who.plain", { "aria-label": "Who was who" }, lines);
};
