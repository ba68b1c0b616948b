/** @import { Attempt, Card, View } from "../../types/generated/identity-crisis.js" */
/** @import { Child } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";
import { seatBadge, seatColor, seatTag } from "../../ui/seats.js";
import { answerMark, clueList } from "./questions.js";

/** @param {number} points */
export const signed = (points) => String(points).replace("-", "−");

/** A seat's character, for a card with room to spare. @param {number} seat */
export const portrait = (seat) => h("span.mascot.bob", null, seatBadge(seat));

/** Whose turn it is, if anyone's. @param {View} view */
export function askerOf(view) {
  if (view.phase === "VOTE") return view.currentQuestion.askerSeat;
  return view.phase === "ASK" || view.phase === "VOTE_RESULTS" ? view.askerSeat : null;
}

/** A seat's card, if this viewer may see it. @param {View} view @param {number} seat */
export const cardOf = (view, seat) =>
  [view.myIdentity, ...view.otherPlayersIdentities].find((card) => card?.seat === seat) ?? null;

/**
 * A player's name tag, with their identity or else "???".
 * @param {{ seat: number, name: string }} player
 * @param {Card | null} card
 * @param {number | null} me
 * @param {Child[]} notes
 */
export function nameTag({ seat, name }, card, me, ...notes) {
  const face = card
    ? [
        h(
          "strong.identity",
          { class: card.identity.length > 30 && "wordy" },
          h("bdi", null, card.identity),
        ),
        h("bdi.category", null, card.category.replaceAll("-", " ")),
      ]
    : h("strong.identity", { role: "img", "aria-label": "Hidden" }, "???");
  return h(
    ".name-tag",
    {
      key: `${seat} ${card !== null}`,
      class: !card && "face-down",
      style: { "--seat": seatColor(seat) },
    },
    h(".owner", null, seatTag(seat, seat === me ? "You" : name)),
    h(".face", null, face, notes),
  );
}

/** @param {Card | null} card */
export function hints(card) {
  const lines = card?.hints.map((hint) => h("li", { dir: "auto" }, hint)) ?? [];
  return lines.length > 0 && h("ul.hints.plain", null, lines);
}

/** A guess's verdict, with its words if this viewer may read them. @param {Attempt | null} attempt @param {boolean} isEarly */
export function verdict(attempt, isEarly) {
  if (!attempt) return null;
  const { correct, guess } = attempt;
  const right = isEarly ? "Got it early" : "Got it";
  const wrong = guess ? ["Not ", h("bdi", null, guess)] : "Wrong guess";
  return h(
    "p.guess",
    { class: correct ? "yes" : "no" },
    answerMark(correct ? "yes" : "no"),
    h("span", null, correct ? right : wrong),
  );
}

/** Everyone's card, in asking order. @param {View} view @param {number | null} me */
export function table(view, me) {
  const asker = askerOf(view);
  const places = view.questionOrder.map((seat, index) => {
    const player = view.players[seat];
    const card = cardOf(view, seat);
    const notes = [
      !card && view.phase === "ASSIGNMENT_REVEAL" && portrait(seat),
      me === null &&
        !player.earlyGuess?.correct &&
        view.phase === "FINAL_GUESS" &&
        clueList(view, seat),
      verdict(player.earlyGuess, true),
      verdict(player.finalGuess, false),
      !player.connected && h("span.chip", null, "Away"),
    ];
    return h(
      "li",
      { key: seat, "aria-current": seat === asker, style: { "--i": index } },
      nameTag(player, card, me, notes),
    );
  });
  const props = { tabindex: 0, "aria-label": "Everyone's cards", ...columns(places.length) };
  return h("ul.table.plain", props, places);
}

/** How the big screen lays out so many cards. @param {number} count */
export function columns(count) {
  const isCrowded = count > 5;
  const style = { "--columns": Math.ceil(count / (isCrowded ? 2 : 1)) };
  return { class: isCrowded && "crowded", style };
}
