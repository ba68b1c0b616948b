// The players, sorted into their teams.

/** @import { MemberView } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { ANY_TEAM, teamOf, teamTint } from "./parts.js";
import { commandButton } from "./sheet.js";

/**
 * A box for each team, and one for those who have none yet.
 * @param {Party} party
 * @param {MemberView[]} members
 * @param {(member: MemberView) => Child} [draw] without it, the boxes only count their members
 */
export function teamBoard(party, members, draw) {
  const { teams } = party.game;
  const box = (/** @type {string | null} */ team) => {
    const inside = members.filter((member) => teamOf(party, member) === team);
    if (team === null && inside.length === 0) return null;
    const name = team ?? ANY_TEAM;
    const style = teamTint(party.game, team);
    return h(
      "section.team-box",
      { key: name, class: team === null && "team-pool", "data-team": name, style },
      h("h2", null, name, " ", h("span", null, inside.length)),
      draw && h("ul.people.many.plain", null, inside.map(draw)),
    );
  };
  return (
    teams && h(draw ? ".team-board.players" : ".team-board.sizes", null, [...teams, null].map(box))
  );
}

/** @param {Party} party */
export function shuffleButton(party) {
  const mayShuffle = party.isHost && party.game.teams;
  return (
    mayShuffle && commandButton(party, ".quiet", { type: "shuffleTeams" }, "Shuffle the teams")
  );
}
