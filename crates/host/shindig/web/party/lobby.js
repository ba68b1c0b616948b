// Between matches: who is here, and what comes next.

/** @import { Listing } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { play } from "../ui/sound.js";
import { count } from "../ui/words.js";
import { botsButton } from "./bots.js";
import { gameCard, gameTile } from "./catalogue.js";
import { chatLine, chatLines } from "./chat.js";
import { screen, waitingForHost } from "./frame.js";
import { bigScreenLink, inviteCard, inviteSheet } from "./invite.js";
import { packNotes } from "./pack.js";
import { partPicker } from "./part-picker.js";
import { roster } from "./people.js";
import { lastMatchSheet } from "./results.js";
import { settingsSheet, settingsSummary } from "./settings.js";
import { commandButton, sheetButton } from "./sheet.js";
import { standingsSheet } from "./standings.js";
import { shuffleButton } from "./teams.js";

const CHAT_ON_BIG_SCREEN = 3;

/** @param {Party} party */
export function lobby(party) {
  const { room, games, game, isHost, big } = party;
  const invite = h(
    ".come-in.stack",
    null,
    inviteCard(party, !big && sheetButton(party, ".good", inviteSheet, "Invite")),
    big
      ? h(".chat-feed", null, chatLines(room).slice(-CHAT_ON_BIG_SCREEN).reverse().map(chatLine))
      : bigScreenLink(party),
  );
  const people = h(
    "section.here.stack",
    null,
    h(
      ".row",
      null,
      h("h1.grow", null, headcount(party)),
      isHost && commandButton(party, "", { type: "addBot" }, icon("bot"), "Add a bot"),
      isHost && botsButton(party),
      big && waitingForHost(party, "start"),
    ),
    partPicker(party, party.me),
    roster(party),
    shuffleButton(party),
    room.last &&
      !big &&
      h(
        ".choices",
        null,
        sheetButton(party, ".quiet", lastMatchSheet, "Last match"),
        room.matchesPlayed > 0 &&
          sheetButton(party, ".quiet", standingsSheet, icon("trophy"), "Standings"),
      ),
  );
  const next = h(
    "section.next.stack",
    null,
    isHost ? picker(party) : !big && h("h2", null, "Up next"),
    gameCard(games, game, settingsSummary(party)),
  );
  const actions = isHost ? hostActions(party) : waitingForHost(party, `start ${game.displayName}`);
  return screen(party, "lobby", [invite, people, next], actions);
}

/** How many could be dealt in now. @param {Party} party */
const available = ({ players }) => players.filter((player) => player.available).length;

/** @param {Party} party */
function headcount(party) {
  if (party.players.length === 0) return "Grab a phone!";
  const gone = party.players.length - available(party);
  return [
    count(available(party), "player"),
    gone > 0 && [" ", h("span.gone.muted", null, `and ${gone} away`)],
  ];
}

/** @param {Party} party */
function picker(party) {
  const { games, run } = party;
  const tile = (/** @type {Listing} */ game) => {
    const onclick = () => {
      play("tap");
      run({ type: "pickGame", game: game.id });
    };
    const isChosen = game === party.game;
    const props = { onclick, "data-pick": game.id, "aria-pressed": isChosen };
    return gameTile(games, game, props, isChosen && h("span.tick.pop", null, icon("check")));
  };
  return [
    h(
      ".row",
      null,
      h("h2.grow", null, "Pick a game"),
      games.length > 1 && commandButton(party, "", { type: "callVote" }, "Call a vote"),
    ),
    h(".tiles", null, games.map(tile)),
  ];
}

/** @param {Party} party */
function hostActions(party) {
  const { game } = party;
  const missing = game.minPlayers - available(party);
  const sittingOut = available(party) - game.maxPlayers;
  const remedy = game.hasBot ? "Invite friends or add bots." : "Invite friends.";
  const hint =
    (missing > 0 && `needs ${count(missing, "more player")}. ${remedy}`) ||
    (sittingOut > 0 && `seats ${game.maxPlayers}, so ${sittingOut} will sit out.`);
  return [
    packNotes(party),
    hint && h("p.hint.small", null, `${game.displayName} ${hint}`),
    (game.settingsSchema.length > 0 || game.hasContent) &&
      sheetButton(party, "", settingsSheet, icon("sliders"), "Settings"),
    commandButton(party, ".primary.grow.large", { type: "start" }, icon("play"), "Start"),
  ];
}
