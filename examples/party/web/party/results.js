// How a match came out.

/** @import { Award, LastMatch, Ranking } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { seatTag } from "../ui/seats.js";
import { ordinal, spelledOut } from "../ui/words.js";
import { findGame } from "./catalogue.js";
import { screen } from "./frame.js";
import { confetti, headline, podium, table } from "./podium.js";
import { commandButton } from "./sheet.js";

/**
 * @typedef {{ you: { member: number | null } }} Reader
 * @typedef {Pick<LastMatch, "results"> & { seats: { name: string, member: number }[] }} Ending
 */

/** @type {Record<string, string>} */
const REASONS = {
  GAME_ERROR: "The game went wrong, so the match was stopped.",
  RULES_CHANGED: "The game was updated during the match.",
  INTERRUPTED: "The server stopped during the match.",
};

/** @param {Party} party */
export function matchResults(party) {
  const { last } = party.room;
  return screen(
    party,
    "results",
    last && [account(party, last), last.results.outcome === "completed" && confetti()],
    party.isHost && [
      commandButton(party, ".grow", { type: "start" }, "Play again"),
      commandButton(party, ".primary.grow", { type: "skip" }, "Continue"),
    ],
  );
}

/** @type {Sheet} */
export const lastMatchSheet = (party) =>
  party.room.last && { title: "Last match", body: account(party, party.room.last) };

/** One sentence. @param {Reader} party @param {Ending} last */
export function verdict(party, last) {
  const { outcome, rankings } = last.results;
  if (outcome === "aborted") return "Called off";
  const winners = rankings.filter(({ rank }) => rank === 1);
  const team = winners[0]?.team;
  if (team && rankings.every((one) => one.team === team)) return "What a team!";
  return team && winners.every((one) => one.team === team)
    ? `Team ${team} wins!`
    : headline(placings(party, last));
}

/** @param {Reader} party @param {Ending} last */
function placings({ you }, { results, seats }) {
  const hasSides = new Set(results.rankings.map(({ team }) => team)).size > 1;
  const placing = (/** @type {Ranking} */ { seat, rank, score, team, breakdown }) => {
    const parts = Object.entries(breakdown).filter(([, points]) => points !== 0);
    const words = parts.map(([name, points]) => `${spelledOut(name)}\u00a0${points}`);
    const detail = (hasSides && team ? [team, ...words] : words).join(" · ");
    const { name, member } = seats[seat];
    return { seat, rank, score, name, detail, isMe: member === you.member };
  };
  return results.rankings.map(placing).sort((one, other) => one.rank - other.rank);
}

/** @param {Party} party @param {LastMatch} last */
function account(party, last) {
  return resultsOf(findGame(party.games, last.game).displayName, party, last, storage(party, last));
}

/**
 * The verdict, podium, table and awards.
 * @param {Child} caption
 * @param {Reader} party
 * @param {Ending} last
 * @param {Child} [footer]
 */
export function resultsOf(caption, party, last, footer) {
  const { awards, data, outcome, reason } = last.results;
  const all = placings(party, last);
  const mine = all.find(({ isMe }) => isMe);
  const award = (/** @type {Award} */ { title, description, seats }, /** @type {number} */ index) =>
    h(
      "li.award.pop",
      { style: { "--i": 8 + index * 3 } },
      h("h2", null, icon("trophy"), title),
      h("p.small", null, description),
      h(
        "p.row",
        null,
        seats.map((seat) => seatTag(seat, last.seats[seat].name)),
      ),
    );
  return h(
    ".account",
    { class: outcome },
    h(
      ".top",
      null,
      h("p.muted.display", null, caption),
      h("h1.pop", null, verdict(party, last)),
      mine && mine.rank > 1 && h("p.display", null, ownPlace(last, mine)),
      outcome === "aborted"
        ? h("p", null, REASONS[reason ?? ""] ?? "", " Nobody scores.")
        : podium(all),
      reason === "GAME_ERROR" && data?.error && h("p.small.muted", null, data.error),
    ),
    all.length > 0 && table(all),
    awards.length > 0 && h("ul.awards.plain", { "aria-label": "Awards" }, awards.map(award)),
    footer,
  );
}

/** @param {Party} party @param {LastMatch} last */
function storage({ you }, { id, stored, seats }) {
  const tookPart = seats.some(({ member }) => member === you.member);
  const link = h("a", { href: `history#${id}`, target: "_blank" }, "Details and replay");
  return h(
    "p.storage.small.muted",
    null,
    stored ? [icon("check"), " Result saved. ", tookPart && link] : "Not saved yet…",
  );
}

/** @param {{ results: { rankings: Ranking[] } }} last @param {{ seat: number, rank: number }} mine */
function ownPlace({ results: { rankings } }, { seat, rank }) {
  const team = rankings.find((one) => one.seat === seat)?.team;
  const hasLost = team && rankings.every((one) => one.rank > 1 || one.team !== team);
  return hasLost ? `You were on team ${team}.` : `You came ${ordinal(rank)}.`;
}
