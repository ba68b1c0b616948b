// Points over the whole party.

/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { whoWins } from "../ui/ending.js";
import { count } from "../ui/words.js";
import { screen, waitingForHost } from "./frame.js";
import { confetti, headline, podium, table } from "./podium.js";
import { commandButton } from "./sheet.js";

/** The players, and any watcher who was one. @param {Party} party */
const ranked = ({ room }) => room.members.filter(({ rank }) => rank !== null);

/** @param {Party} party */
export function standings(party) {
  return ranked(party)
    .map((member) => {
      const { character, name, score, rank, wins } = member;
      return {
        character,
        name,
        score,
        rank: rank ?? 1,
        detail: count(wins, "win"),
        isMe: member === party.me,
      };
    })
    .sort((one, other) => one.rank - other.rank);
}

/** Those in first place, if they are ahead of anyone. @param {Party} party */
function champions(party) {
  const first = ranked(party).filter(({ rank }) => rank === 1);
  return first.length < ranked(party).length ? first : [];
}

/** @param {Party} party */
export function partyVerdict(party) {
  const names = champions(party).map(({ name }) => name);
  return whoWins(names, ranked(party).length);
}

/** @type {Sheet} */
export const standingsSheet = (party) => ({
  title: `After ${count(party.room.matchesPlayed, "game")}`,
  body: table(standings(party)),
});

/** @param {Party} party */
export function finalStandings(party) {
  const all = standings(party);
  const isWon = champions(party).length > 0;
  const top = h(
    ".top",
    null,
    h("p.muted.display", null, `Final standings, after ${count(party.room.matchesPlayed, "game")}`),
    headline(partyVerdict(party)),
    isWon && podium(all),
  );
  return screen(
    party,
    "results",
    [h(".account", null, top, table(all)), isWon && confetti()],
    party.isHost
      ? commandButton(party, ".primary.grow.large", { type: "skip" }, "New party")
      : waitingForHost(party, "start a new party"),
  );
}
