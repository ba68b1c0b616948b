// The way to a match: the vote, the settings, the instructions and the countdown.

/** @import { Candidate, Listing, MemberView } from "../types/generated/protocol.js" */
/** @import { Party } from "./types.js" */
import { countdown } from "../ui/countdown.js";
import { isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { characterBadge, characterName, characterShape } from "../ui/seats.js";
import { play } from "../ui/sound.js";
import { count } from "../ui/words.js";
import { findGame, gameArt, gameCard, gameTile, tint } from "./catalogue.js";
import { screen, waitingForHost } from "./frame.js";
import { partPicker } from "./part-picker.js";
import { ownPart } from "./parts.js";
import { FEW, person, roster } from "./people.js";
import { settingsForm, settingsSummary } from "./settings.js";
import { commandButton } from "./sheet.js";
import { shuffleButton, teamBoard } from "./teams.js";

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
      partPicker(party, party.me),
      game.teams && [roster(party), shuffleButton(party)],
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
  const dealtIn = new Set(room.lineup);
  const lineup = room.members.filter(({ id }) => dealtIn.has(id));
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
      ownPart(party),
      instructionList(game),
      partPicker(party, me),
      isCrowd(lineup.length) ? crowdOfReaders(party, lineup) : readers(party, lineup),
    ],
    [isHost && commandButton(party, "", { type: "skip" }, "Skip"), own()],
  );
}

/** @param {MemberView} member */
const isReady = ({ ready, bot }) => ready || bot;

/** @param {Party} party @param {MemberView[]} members */
function readers(party, members, isMany = members.length > 8) {
  const reader = (/** @type {MemberView} */ member) => {
    const note = isReady(member) ? h("b.ready.pop", null, icon("check"), "Ready") : null;
    return person(party, member, note ?? (member.connected ? "Reading…" : "Away"));
  };
  const board = members.length === party.room.lineup.length && teamBoard(party, members, reader);
  return board || h("ul.people.plain", { class: isMany && "many" }, members.map(reader));
}

/** How many are ready, and the last few for whom the rest wait. @param {Party} party @param {MemberView[]} lineup */
function crowdOfReaders(party, lineup) {
  const people = lineup.filter(({ bot, connected }) => connected && !bot);
  const reading = people.filter((member) => !isReady(member));
  const face = (/** @type {MemberView} */ { id, ready, character }) =>
    h("span", { key: id, class: ready && "is-ready" }, characterBadge(character));
  return h(
    ".readers.stack",
    null,
    teamBoard(party, lineup),
    h("p.display.large", null, `${people.length - reading.length} of ${people.length} ready`),
    reading.length <= FEW
      ? readers(party, reading, false)
      : party.big && h(".faces", null, people.map(face)),
  );
}

/** @param {Party} party */
export function getReady(party) {
  const { room, client, me, game, isHost } = party;
  const character = me && room.lineup.includes(me.id) ? me.character : null;
  const now = () => client.roomTime();
  const describe = isCrowd(party.players.length) ? characterName : characterShape;
  return h(
    "main.get-ready.middle",
    { key: room.phase, tabindex: -1 },
    h("h1", null, game.displayName),
    countdown({ now, endsAt: room.endsAt ?? 0, bar: false, ticks: true }),
    character !== null &&
      h("p.display.large", null, `You are the ${describe(character)} `, characterBadge(character)),
    ownPart(party),
    isHost && commandButton(party, ".quiet", { type: "skip" }, "Go now"),
  );
}
