// How one member looks, and what is said of them.

/** @import { MemberView } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { icon } from "../ui/icons.js";
import { characterBadge } from "../ui/seats.js";
import { partLabels } from "./parts.js";

/** Their seat in the match that is being played. @param {Party} party @param {MemberView} member */
export function placeOf({ room }, { id }) {
  if (room.phase !== "PLAYING") return undefined;
  return room.match?.seats.find(({ member, left }) => member === id && !left);
}

/** @param {Party} party @param {MemberView} member */
export function portrait(party, member) {
  if (member.role !== "player") return icon("eye");
  return characterBadge(member.character, placeOf(party, member)?.standIn);
}

/** "Host · You". @param {Party} party @param {MemberView} member */
export function labels(party, member) {
  const { host, absentHost } = party.room;
  const all = {
    Host: member.id === (absentHost ?? host),
    "Stand-in host": member.id === host && absentHost !== null,
    You: member === party.me,
    Bot: member.bot,
    Away: !member.connected,
    "Bot standing in": placeOf(party, member)?.standIn,
    Spectator: member.spectator,
    Audience: member.role === "audience",
  };
  return Object.entries(all)
    .flatMap(([label, holds]) => (holds ? label : []))
    .concat(partLabels(party, member))
    .join(" · ");
}
