/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { waitingForHost } from "./frame.js";
import { lobby } from "./lobby.js";
import { matchResults } from "./results.js";
import { chosenGame, getReady, instructions, vote } from "./run-up.js";
import { commandButton } from "./sheet.js";
import { finalStandings } from "./standings.js";

const SCREENS = {
  WAITING: lobby,
  VOTING: vote,
  GAME_SETTINGS: chosenGame,
  INSTRUCTIONS: instructions,
  COUNTDOWN: getReady,
  ROUND_RESULTS: matchResults,
  FINAL_STANDINGS: finalStandings,
};

const PAUSES = {
  recovering: "The server has restarted. Waiting for everyone to come back…",
  gathering: "Waiting for everyone to arrive…",
  deserted: "Waiting for a player to come back…",
};

/** @param {Party} party @param {HTMLElement} stage */
export function phaseScreen(party, stage) {
  const { phase, match } = party.room;
  if (phase !== "PLAYING") return SCREENS[phase](party);
  stage.inert = Boolean(match?.paused);
  const props = { key: phase, "aria-label": party.game.displayName };
  return h("main.playing", props, stage, pause(party));
}

/** @param {Party} party */
function pause(party) {
  const reason = party.room.match?.paused;
  if (!reason) return null;
  const mayResume = party.isHost || party.you.mayResume;
  const resume = mayResume
    ? commandButton(
        party,
        ".primary.large",
        { type: "pause", paused: false },
        icon("play"),
        "Resume",
      )
    : waitingForHost(party, "resume");
  return h(
    ".paused.middle",
    null,
    h(
      ".card.stack.pop",
      null,
      h("h1", null, "Paused"),
      reason === "host" ? resume : h("p", null, PAUSES[reason]),
      reason === "recovering" && mayResume && resume,
    ),
  );
}
