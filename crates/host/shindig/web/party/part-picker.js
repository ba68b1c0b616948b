// Choosing a team and a role: one's own, or as the host someone else's.

/** @import { Command, MemberView, PartView } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { play } from "../ui/sound.js";
import { ANY_TEAM, partOf, teamTint } from "./parts.js";

const BETWEEN_MATCHES = ["WAITING", "GAME_SETTINGS", "ROUND_RESULTS"];

/**
 * The buttons for a player's team and role, for as long as each can be changed.
 * @param {Party} party
 * @param {MemberView | undefined} member
 */
export function partPicker(party, member) {
  const part = partOf(party, member);
  if (!member || !part) return null;
  const { game, room } = party;
  const isOpen = BETWEEN_MATCHES.includes(room.phase);
  return [
    game.teams && isOpen && teamOptions(party, member, part),
    game.roles && (isOpen || room.phase === "INSTRUCTIONS") && roleOptions(party, member, part),
  ];
}

/** @param {Party} party @param {MemberView} member @param {PartView} part */
function teamOptions(party, member, part) {
  const { game, isHost } = party;
  const button = (/** @type {string | null} */ team) => {
    /** @type {Command} */
    const command = isHost
      ? { type: "assignTeam", member: member.id, team }
      : { type: "chooseTeam", team };
    const props = { style: teamTint(game, team), disabled: part.assigned && !isHost };
    return option(party, command, team ?? ANY_TEAM, team === part.wanted, props);
  };
  const note = teamNote(party, part);
  return [
    options("Team", [...(game.teams ?? []), null].map(button)),
    h("p.small.muted.team-note", { role: "status" }, note),
  ];
}

/** @param {Party} party @param {PartView} part */
function teamNote({ isHost }, { team, wanted, assigned }) {
  if (wanted !== null && team === null) return `No place on ${wanted} yet. One may come free.`;
  return assigned && !isHost && "The host has chosen your team.";
}

/** @param {Party} party @param {MemberView} member @param {PartView} part */
function roleOptions(party, member, part) {
  const button = (/** @type {string} */ role) => {
    /** @type {Command} */
    const command =
      member === party.me
        ? { type: "chooseRole", role }
        : { type: "assignRole", member: member.id, role };
    return option(party, command, role, role === part.role);
  };
  return options("Role", party.game.roles?.map(button));
}

/** @param {string} label @param {Child} buttons */
const options = (label, buttons) =>
  h(".team-options", { role: "group", "aria-label": label }, h("b.muted", null, label), buttons);

/** @param {Party} party @param {Command} command @param {string} label @param {boolean} isChosen */
function option({ run }, command, label, isChosen, props = {}) {
  const onclick = () => {
    play("tap");
    run(command);
  };
  const all = { ...props, key: label, onclick, "aria-pressed": isChosen };
  return h("button", all, isChosen && icon("check"), label);
}
