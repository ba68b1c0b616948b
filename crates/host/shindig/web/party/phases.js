/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { lobby } from "./lobby.js";
import { pauseCard } from "./pause.js";
import { matchResults } from "./results.js";
import { chosenGame, getReady, instructions, vote } from "./run-up.js";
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

/** @param {Party} party @param {HTMLElement} stage */
export function phaseScreen(party, stage) {
  const { phase, match } = party.room;
  if (phase !== "PLAYING") return SCREENS[phase](party);
  stage.inert = Boolean(match?.paused);
  const props = { key: phase, "aria-label": party.game.displayName };
  return h("main.playing", props, stage, pauseCard(party));
}
