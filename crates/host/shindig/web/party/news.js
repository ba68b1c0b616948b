// What a change in the room sounds like, and what is said of it.

/** @import { LastMatch, PartyPhase } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { verdict } from "../ui/ending.js";
import { announce, toast } from "../ui/notify.js";
import { play } from "../ui/sound.js";
import { loadGame } from "../ui/stage.js";
import { chatLines, newestLine } from "./chat.js";
import { whoIsMissed } from "./pause.js";
import { partyVerdict } from "./standings.js";

/** @type {Record<PartyPhase, [Parameters<typeof play>[0], (party: Party) => string]>} */
const PHASES = {
  WAITING: ["pop", ({ game }) => `In the lobby. Up next: ${game.displayName}.`],
  VOTING: ["reveal", () => "Vote for the next game."],
  GAME_SETTINGS: ["good", ({ game }) => `${game.displayName} won the vote.`],
  INSTRUCTIONS: ["reveal", ({ game }) => `${game.displayName}. ${game.instructions.join(" ")}`],
  COUNTDOWN: ["pop", () => "Get ready."],
  PLAYING: ["go", ({ game }) => `${game.displayName} has started.`],
  ROUND_RESULTS: ["win", (party) => `Results. ${party.room.last && verdict(party.room.last)}`],
  FINAL_STANDINGS: ["win", (party) => `Final standings. ${partyVerdict(party)}`],
};

/** @param {Party | undefined} before @param {Party} party */
export function tellNews(before, party) {
  const { phase, last, match, game } = party.room;
  if (phase !== before?.room.phase) {
    const [sound, words] = PHASES[phase];
    play(phase === "ROUND_RESULTS" && last ? endingSound(last) : sound);
    announce(words(party));
    // Fetched while the instructions are read. A failure is shown when the match starts.
    if (phase === "INSTRUCTIONS") loadGame(game).catch(() => {});
  } else if (match && match.paused !== before.room.match?.paused) {
    announce(match.paused ? "Paused." : "Resumed.");
    if (match.waiting) announce(whoIsMissed(match, match.waiting));
  }
  if (!before) return;
  tellOfPeople(before, party);
  tellOfChat(before, party);
}

/** @param {LastMatch} last */
function endingSound({ results, winners }) {
  if (results.outcome === "aborted") return "bad";
  return winners.length > 0 ? "win" : "reveal";
}

/** @param {Party} before @param {Party} party */
function tellOfPeople(before, { room, me, isHost }) {
  const known = new Map(before.room.members.map((member) => [member.id, member]));
  if (room.phase === "WAITING" && room.members.some(({ id }) => !known.has(id))) play("join");
  for (const { id, name, connected, bot, role } of room.members) {
    const old = known.get(id);
    if (!old && !bot && role === "player") announce(`${name} joined.`);
    if (old?.connected && !connected && isHost && room.phase === "PLAYING" && role === "player") {
      toast(`${name} dropped out. See the menu.`);
    }
  }
  // Once and with no name, or the lock would not keep a rude guest's words out.
  const hasKnocker = (/** @type {Party["room"]} */ { outside }) =>
    outside.some(({ why }) => why === "lockedOut");
  if (isHost && hasKnocker(room) && !hasKnocker(before.room))
    toast("Someone is at the locked door.");
  if (before.me?.role === "audience" && me?.role === "player")
    toast("You are a player now.", "good");
}

/** @param {Party} before @param {Party} party */
function tellOfChat(before, { room, me, big, local }) {
  const seen = Math.max(newestLine(before.room), local.chatRead);
  for (const { number, from, text } of chatLines(room)) {
    if (number <= seen || from === me?.name) continue;
    play("pop");
    // A phone has no room for chatter over a game, and the big screen's lobby shows it anyway.
    const isInTheWay = big ? room.phase === "WAITING" : room.phase === "PLAYING" && from !== null;
    if (!isInTheWay)
      toast(from === null ? text : `${from}: ${text}`, from === null ? "info" : "chat");
  }
}
