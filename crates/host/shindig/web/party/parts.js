// A member's team and role, and how they are shown.

/** @import { Listing, MemberView, PartView } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";

export const ANY_TEAM = "Any team";

const COLORS = new Map([
  ["red", "#ff7a7a"],
  ["blue", "var(--sky)"],
  ["green", "var(--mint)"],
  ["yellow", "var(--yellow)"],
  ["purple", "var(--lilac)"],
  ["orange", "var(--orange)"],
]);

/** @param {Party} party @param {MemberView | undefined} member @returns {PartView | undefined} */
export const partOf = ({ room }, member) => member && room.parts?.[member.id];

/** The team on which they have a place in the next match. @param {Party} party @param {MemberView} member */
export const teamOf = (party, member) => partOf(party, member)?.team ?? null;

/** Their role, and their team where no box shows it. @param {Party} party @param {MemberView} member */
export function partLabels(party, member) {
  const { team, wanted, role } = partOf(party, member) ?? {};
  const all = [isCrowd(party.players.length) && team, role, wanted && !team && `Wants ${wanted}`];
  return all.flatMap((label) => label || []);
}

/** A team that is named after a colour gets it. @param {Listing} game @param {string | null} team */
export function teamTint({ teams = [] }, team) {
  if (team === null) return {};
  const byPlace = [...COLORS.values()][teams.indexOf(team) % COLORS.size];
  return { "--team": COLORS.get(team.toLowerCase()) ?? byPlace };
}

/** "Team Red · Scout", once that is settled. @param {Party} party */
export function ownPart(party) {
  const { room, game, me } = party;
  const part = me && room.lineup.includes(me.id) && partOf(party, me);
  if (!part) return null;
  const words = [part.team && `Team ${part.team}`, part.role].filter(Boolean).join(" · ");
  return h("p.own-part.display", { style: teamTint(game, part.team) }, words);
}
