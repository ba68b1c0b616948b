// Adding and removing bots by the dozen.

/** @import { Party, Sheet } from "./types.js" */
import { isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { commandButton, confirmSheet, sheetButton } from "./sheet.js";

const BATCHES = [5, 10, 25];

const removeAllSheet = confirmSheet({
  question: "Remove every bot?",
  warning: "They will be gone, and their points with them.",
  yes: "Remove them",
  command: { type: "removeBots" },
});

/** For a game or a party so large that one bot at a time will not do. @param {Party} party */
export function botsButton(party) {
  const { game, players } = party;
  const isLarge = (game.hasBot && isCrowd(game.maxPlayers)) || isCrowd(players.length);
  return isLarge && sheetButton(party, "", botsSheet, "Bots…");
}

/** @type {Sheet} */
const botsSheet = (party) => {
  if (!party.isHost) return null;
  const { game, players } = party;
  const bots = players.filter(({ bot }) => bot).length;
  const empty = Math.max(game.maxPlayers - players.length, 0);
  const add = (/** @type {number} */ amount, classes = "", label = `Add ${amount}`) =>
    h(
      ".stack",
      { key: label },
      commandButton(party, classes, { type: "addBots", count: amount }, label),
    );
  const batches = BATCHES.filter((amount) => amount < empty).map((amount) => add(amount));
  const seats = `${game.displayName} seats ${game.maxPlayers}.`;
  const here = `${count(players.length - bots, "person", "people")} and ${count(bots, "bot")}`;
  return {
    title: "Bots",
    body: [
      h("p", null, `${seats} The party has ${here}.`),
      batches.length > 0 && h(".choices.batches", null, batches),
      empty > 0 && add(empty, ".primary", `Fill ${count(empty, "empty seat")}`),
      bots > 0 && sheetButton(party, ".bad", removeAllSheet, "Remove every bot"),
    ],
  };
};
