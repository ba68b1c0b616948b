// The words for how a match ended, so that every page says the same.

/** @import { Listing, Ranking, Results } from "../types/generated/protocol.js" */
import { count, listOf, spelledOut } from "./words.js";

/**
 * @typedef {Pick<Results, "outcome" | "reason">} Outcome
 * @typedef {Pick<Listing, "labels">} Labelled
 *
 * @typedef {object} Ending
 * @property {Outcome & Pick<Results, "rankings">} results
 * @property {number[]} winners the seats that the server says earned a win
 * @property {{ name: string }[]} seats
 */

/** More names than this do not fit in a headline. */
const NAMES_SHOWN = 3;

/** The engine's own reasons. A game's are in its labels. @type {Record<string, string>} */
const REASONS = {
  ABORTED: "The match was called off.",
  GAME_ERROR: "The game went wrong, so the match was stopped.",
  RULES_CHANGED: "The game was updated during the match.",
  INTERRUPTED: "The server stopped during the match.",
};

/** "Ended early", "Called off" or "No result"; `null` if it ran its course. @param {Outcome} results */
export function cutShort({ outcome, reason }) {
  if (outcome === "aborted") return reason === "ABORTED" ? "Called off" : "No result";
  return reason ? "Ended early" : null;
}

/** The headline: who won, or why nobody did. @param {Ending} ending */
export function verdict({ results, winners, seats }) {
  const short = cutShort(results);
  if (short) return short;
  const { rankings } = results;
  if (winners.length > 1 && winners.length === rankings.length) return "What a team!";
  const teams = new Set(rankings.filter(({ seat }) => winners.includes(seat)).map(teamOf));
  const [team] = teams;
  const hasSides = new Set(rankings.map(teamOf)).size > 1;
  if (hasSides && team && teams.size === 1) return `Team ${team} wins!`;
  const names = winners.map((seat) => seats[seat].name);
  return whoWins(names, rankings.filter(({ rank }) => rank === 1).length);
}

/** @param {Ranking} ranking */
const teamOf = ({ team }) => team;

/** "Ana and Bo win!" @param {string[]} names the winners' @param {number} among how many share first place */
export function whoWins(names, among) {
  if (names.length === 0) return among > 1 ? "A draw" : "Nobody wins";
  if (names.length === 1) return `${names[0]} wins!`;
  return names.length > NAMES_SHOWN ? `${names.length} share the win!` : `${listOf(names)} win!`;
}

/**
 * Why a match did not run its course and what follows from that, or `null` if it did.
 * @param {Outcome} results
 * @param {Labelled} [game] which a server may no longer have
 */
export function explanation({ outcome, reason }, game) {
  if (outcome !== "aborted") return reason ? "The points so far count, but nobody wins." : null;
  const code = reason ?? "ABORTED";
  const why = REASONS[code] ?? labelOf(code, game);
  return `${why.replace(/[^.!?]$/, "$&.")} Nobody scores.`;
}

/**
 * Where a score came from, as "Ad bonus +100". The sign tells points from a count of things.
 * @param {Pick<Ranking, "breakdown">} ranking
 * @param {Labelled} [game]
 */
export function scoreParts({ breakdown }, game) {
  const signed = new Intl.NumberFormat("en", { signDisplay: "always" });
  return Object.entries(breakdown)
    .filter(([, points]) => points !== 0)
    .map(([code, points]) => `${labelOf(code, game)}\u00a0${signed.format(points)}`);
}

/**
 * What a game's points are worth in a party, or `null` if they count as they are.
 * @param {Pick<Listing, "partyScale">} game
 */
export function worthInStandings({ partyScale }) {
  return partyScale === 1
    ? null
    : `Each point adds ${count(partyScale, "point")} to the standings.`;
}

/** A game's words for a code in its results. @param {string} code @param {Labelled} [game] */
export function labelOf(code, game) {
  return game?.labels.find(([known]) => known === code)?.[1] ?? spelledOut(code);
}
