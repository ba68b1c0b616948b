// A round's result in words. Whether it is recorded is the server's word alone.

/** @import { Departure, DuelResult, Listing } from "../types/generated/protocol.js" */
import { h } from "../ui/dom.js";
import { explanation } from "../ui/ending.js";
import { icon } from "../ui/icons.js";
import { seatBadge } from "../ui/seats.js";

/** @type {Record<string, string>} */
const REASONS = {
  INTERRUPTED: "The server stopped during the round, so it has no confirmed score.",
  PAUSE_EXPIRED: "A player did not come back before the pause ran out, so there is no score.",
  SECOND_DROP: "A player lost the connection a second time, so there is no score.",
  PLAYER_LEFT: "A player left, so there is no score.",
  ABORTED: "The operator stopped the round, so there is no score.",
};

/** A name, an icon and an explanation for each status. */
const STATUSES = /** @type {const} */ ({
  unconfirmed: ["Result unconfirmed", "pause", "The server has yet to say that it is stored."],
  leaderboardPending: ["Leaderboard pending", "minus", "It is stored. The board is catching up."],
  recorded: ["Recorded", "check", ""],
});

/** @param {DuelResult} result @param {string} ownLabel */
export function headline({ outcome, reason, sides }, ownLabel) {
  if (outcome === "aborted")
    return reason === "INTERRUPTED" ? "Round interrupted" : "Round aborted";
  const winners = sides.filter(({ rank }) => rank === 1);
  if (winners.length > 1) return "A draw";
  return winners[0].label === ownLabel ? "You win!" : `${winners[0].label} wins`;
}

/** @param {DuelResult} result */
export function scoreLine({ sides }) {
  return sides
    .map(({ label, score }) => (score === null ? label : `${label}: ${score}`))
    .join(" · ");
}

/** @param {DuelResult} result */
export function statusChip({ status }) {
  const [name, picture] = STATUSES[status];
  return h("span.chip.result-status", { "data-result": status }, icon(picture), name);
}

/** @param {DuelResult} result @param {string} ownLabel @param {Listing} game */
export function resultCard(result, ownLabel, game) {
  const { id, outcome, reason, sides, status } = result;
  const side = (/** @type {DuelResult["sides"][0]} */ { label, score, rank }, seat = 0) =>
    h(
      ".side",
      { class: rank === 1 && "is-top" },
      h("span.large", null, seatBadge(seat)),
      h("b.display", null, score),
      h("bdi", null, label),
    );
  return h(
    "section.card.stack.pop.result",
    { key: id, "data-round": id },
    h("h1", null, headline(result, ownLabel)),
    outcome === "completed"
      ? h(".versus", null, side(sides[0], 0), h("span.display", null, "–"), side(sides[1], 1))
      : h("p", null, REASONS[reason ?? ""] ?? explanation(result, game)),
    h("div", { role: "status" }, statusChip(result), h("p.small.muted", null, STATUSES[status][2])),
  );
}

export function lostRoundCard() {
  const words = [h("h1", null, "Round interrupted"), h("p", null, REASONS.INTERRUPTED)];
  return h("section.card.stack.pop.result", null, words);
}

/** @param {Departure} departure */
export function departureLine({ label, revoked }) {
  return revoked
    ? `The operator has removed ${label} from the duel.`
    : `${label} has left the duel.`;
}
