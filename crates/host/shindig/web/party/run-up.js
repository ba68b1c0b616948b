// The way to a match: the vote, the settings, the instructions and the countdown.

/** @import { Candidate, Listing } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { characterBadge, characterShape } from "../ui/seats.js";
import { play } from "../ui/sound.js";
import { count } from "../ui/words.js";
import { findGame, gameArt, gameCard, gameTile, tint } from "./catalogue.js";
import { screen, waitingForHost } from "./frame.js";
import { person } from "./people.js";
import { settingsForm, settingsSummary } from "./settings.js";
import { commandButton } from "./sheet.js";

/** @param {Party} party */
export function vote(party) {
  const { room, you, me, games, isHost, run } = party;
  const mayVote = me?.role === "player";
  const tile = (/** @type {Candidate} */ { game: id, votes }) => {
    const onclick = () => {
      play("tap");
      run({ type: "vote", game: id });
    };
    const game = findGame(games, id);
    const props = { "data-vote": id, ...(mayVote && { onclick, "aria-pressed": you.vote === id }) };
    return gameTile(games, game, props, [
      h("span.tile-blurb", null, game.description),
      h("span.votes.pop", { key: votes }, count(votes, "vote")),
      you.vote === id && h("span.tick.pop", null, icon("check")),
    ]);
  };
  const cast = room.candidates.reduce((sum, { votes }) => sum + votes, 0);
  const voters = party.players.filter(({ bot, connected }) => connected && !bot).length;
  const turnout = h("p.waiting.display.muted", null, `${cast} of ${Math.max(cast, voters)} voted`);
  return screen(
    party,
    "vote",
    [
      h("div", null, h("h1.heading", null, "What shall we play?"), turnout),
      h(".tiles", null, room.candidates.map(tile)),
    ],
    isHost && commandButton(party, ".primary.grow", { type: "skip" }, "Close the vote"),
  );
}

/** @param {Party} party */
export function chosenGame(party) {
  const { games, game, isHost } = party;
  return screen(
    party,
    "chosen",
    [
      h("h1.heading", null, "The votes are in!"),
      gameCard(games, game, !isHost && settingsSummary(party)),
      isHost ? settingsForm(party) : waitingForHost(party, "adjust the settings"),
    ],
    isHost && commandButton(party, ".primary.grow.large", { type: "start" }, icon("play"), "Start"),
  );
}

/** @param {Listing} game */
export function instructionList({ instructions }) {
  const step = (/** @type {string} */ text, /** @type {number} */ index) =>
    h("li.rise", { style: { "--i": index * 2 } }, text);
  return h("ol.steps.plain", null, instructions.map(step));
}

/** @param {Party} party */
export function instructions(party) {
  const { room, me, games, game, isHost } = party;
  const lineup = room.members.filter(({ id }) => room.lineup.includes(id));
  const people = lineup.map((member) => {
    const isReady = member.ready || member.bot;
    const note = isReady ? h("b.ready.pop", null, icon("check"), "Ready") : null;
    return person(party, member, note ?? (member.connected ? "Reading…" : "Away"));
  });
  const own = () => {
    if (!me || !lineup.includes(me))
      return h("p.waiting.display", null, "You are watching this one.");
    if (me.ready) return h("p.waiting.display.muted", null, "Waiting for the others…");
    return commandButton(party, ".primary.grow.large", { type: "ready" }, "Ready!");
  };
  return screen(
    party,
    "instructions",
    [
      h(".title", { style: tint(games, game) }, gameArt(game), h("h1", null, game.displayName)),
      instructionList(game),
      h("ul.people.plain", { class: lineup.length > 8 && "many" }, people),
    ],
    [isHost && commandButton(party, "", { type: "skip" }, "Skip"), own()],
  );
}

/** @param {Party} party */
export function getReady(party) {
  const { room, client, me, game, isHost } = party;
  const character = me && room.lineup.includes(me.id) ? me.character : null;
  const now = () => client.roomTime();
  return h(
    "main.get-ready.middle",
    { key: room.phase, tabindex: -1 },
    h("h1", null, game.displayName),
    countdown({ now, endsAt: room.endsAt ?? 0, bar: false, ticks: true }),
    character !== null &&
      h(
        "p.display.large",
        null,
        `You are the ${characterShape(character)} `,
        characterBadge(character),
      ),
    isHost && commandButton(party, ".quiet", { type: "skip" }, "Go now"),
  );
}
