// How a match came out.

/** @import { Award, LastMatch, Listing, Ranking } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { andOthers, firstAndOwn, isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { explanation, scoreParts, verdict, worthInStandings } from "../ui/ending.js";
import { icon } from "../ui/icons.js";
import { characterIn, seatTag, setCast } from "../ui/seats.js";
import { ordinal } from "../ui/words.js";
import { findGame } from "./catalogue.js";
import { epilogue } from "./epilogue.js";
import { screen } from "./frame.js";
import { confetti, headline, podium, table } from "./podium.js";
import { commandButton } from "./sheet.js";

/** How many an award names, in a crowd. */
const WINNERS_SHOWN = 3;

/**
 * @typedef {{ you: { member: number | null } }} Reader
 *
 * @typedef {object} Ending
 * @property {LastMatch["results"]} results
 * @property {number[]} winners
 * @property {{ name: string, member: number, left?: boolean }[]} seats
 * @property {Listing} [listing] for its labels
 * @property {Child} [epilogue]
 */

/** @param {Party} party */
export function matchResults(party) {
  const { last } = party.room;
  return screen(
    party,
    "results",
    last && [account(party, last), last.winners.length > 0 && confetti()],
    party.isHost && [
      commandButton(party, ".grow", { type: "start" }, "Play again"),
      commandButton(party, ".primary.grow", { type: "skip" }, "Continue"),
    ],
  );
}

/** @type {Sheet} */
export const lastMatchSheet = (party) =>
  party.room.last && { title: "Last match", body: account(party, party.room.last) };

/** @param {Party} party @param {LastMatch} last */
function account(party, last) {
  const listing = findGame(party.games, last.game);
  setCast(last.seats);
  const ending = { ...last, listing, epilogue: epilogue(party, last) };
  return resultsOf(listing.displayName, party, ending, footer(party, last, listing));
}

/**
 * The verdict, podium, table and awards, with the characters that `setCast` was last given.
 * @param {Child} caption
 * @param {Reader} reader
 * @param {Ending} ending
 * @param {Child} [footer]
 */
export function resultsOf(caption, reader, ending, footer) {
  const { results, listing, seats } = ending;
  const { awards, data, outcome, reason } = results;
  const all = placings(reader, ending);
  const why = explanation(results, listing);
  const isOwn = (/** @type {number} */ seat) => seats[seat].member === reader.you.member;
  const award = (/** @type {Award} */ one, /** @type {number} */ index) => {
    const named = isCrowd(all.length) ? firstAndOwn(one.seats, WINNERS_SHOWN, isOwn) : one.seats;
    const unnamed = one.seats.length - named.length;
    return h(
      "li.award.pop",
      { style: { "--i": 8 + index * 3, "--winners": named.length } },
      h("h2", null, icon("trophy"), one.title),
      h("p.small", null, one.description),
      h(
        "p.row",
        null,
        named.map((seat) => seatTag(seat, seats[seat].name)),
        unnamed > 0 && andOthers(unnamed),
      ),
    );
  };
  return h(
    ".account",
    { class: outcome },
    h(
      ".top",
      null,
      h("p.muted.display", null, caption),
      headline(verdict(ending)),
      why ? h("p", null, why) : ownPlace(reader, ending),
      ending.winners.length > 0 && podium(all),
      ending.epilogue,
      reason === "GAME_ERROR" && data?.error && h("p.small.muted", null, data.error),
    ),
    all.length > 0 && table(all),
    awards.length > 0 && h("ul.awards.plain", { "aria-label": "Awards" }, awards.map(award)),
    footer,
  );
}

/** @param {Reader} reader @param {Ending} ending */
function placings({ you }, { results, seats, listing }) {
  const hasSides = new Set(results.rankings.map(({ team }) => team)).size > 1;
  const placing = (/** @type {Ranking} */ ranking) => {
    const { seat, rank, score, team } = ranking;
    const { name, member, left } = seats[seat];
    const notes = [left && "Left", hasSides && team, ...scoreParts(ranking, listing)];
    const detail = notes.filter(Boolean).join(" · ");
    return { character: characterIn(seat), rank, score, name, detail, isMe: member === you.member };
  };
  return results.rankings.map(placing).sort((one, other) => one.rank - other.rank);
}

/** For a reader who did not come first. @param {Reader} reader @param {Ending} ending */
function ownPlace({ you }, { results: { rankings }, seats }) {
  const mine = rankings.find(({ seat }) => seats[seat].member === you.member);
  if (!mine || mine.rank === 1) return null;
  const { team, rank } = mine;
  const hasLost = team && rankings.every((one) => one.rank > 1 || one.team !== team);
  return h("p.display", null, hasLost ? `You were on team ${team}.` : `You came ${ordinal(rank)}.`);
}

/** @param {Party} party @param {LastMatch} last @param {Listing} listing */
function footer({ you }, { id, stored, seats, results }, listing) {
  const tookPart = seats.some(({ member }) => member === you.member);
  const link = h("a", { href: `history#${id}`, target: "_blank" }, "Details and replay");
  const worth = results.outcome === "completed" && worthInStandings(listing);
  return h(
    "p.storage.small.muted",
    null,
    worth && h("b.points", null, worth),
    stored ? [icon("check"), " Result saved. ", tookPart && link] : "Not saved yet…",
  );
}
