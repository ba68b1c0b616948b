// The members of the room, and what the host can do about each.

/** @import { MemberView } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { seatBadge } from "../ui/seats.js";
import { count } from "../ui/words.js";
import { commandButton, confirmSheet, sheetButton } from "./sheet.js";

/**
 * The character that a member is, or will be, in the game. A watcher has none.
 * @param {Party} party
 * @param {MemberView} member
 */
export function characterOf({ room, players }, { id }) {
  const seated = room.match?.seats.map(({ member, left }) => (left ? null : member));
  const order = seated ?? (room.lineup.length > 0 ? room.lineup : players.map((one) => one.id));
  return order.includes(id) ? order.indexOf(id) : null;
}

/** @param {Party} party @param {MemberView} member */
function portrait(party, member) {
  const seat = characterOf(party, member);
  return seat === null ? icon("eye") : seatBadge(seat);
}

/** @param {Party} party @param {MemberView} member */
const placeOf = ({ room }, { id }) =>
  room.match?.seats.find((one) => one.member === id && !one.left);

/** @param {Party} party @param {MemberView} member */
function labels(party, member) {
  const all = {
    Host: member.id === party.room.host,
    You: member === party.me,
    Bot: member.bot,
    Away: !member.connected,
    "Bot standing in": placeOf(party, member)?.standIn,
    Spectator: member.spectator,
    Audience: member.role === "audience",
  };
  return Object.entries(all)
    .flatMap(([label, holds]) => (holds ? label : []))
    .join(" · ");
}

/**
 * One member, which the host can press.
 * @param {Party} party
 * @param {MemberView} member
 * @param {Child} [note] in place of the usual labels
 */
export function person(party, member, note) {
  const { id, name, connected } = member;
  const isManaged = party.isHost && member !== party.me;
  return h(
    "li.pop",
    { key: id, "data-member": id, class: !connected && "away" },
    h(
      isManaged ? "button.person" : "div.person",
      { onclick: isManaged && (() => party.open(memberSheet(id))) },
      h("span.portrait.bob", { style: { "--i": id } }, portrait(party, member)),
      h("bdi", null, name),
      h("span.labels", null, note ?? labels(party, member)),
    ),
  );
}

/** The players, with their points once there are any, and then the audience. @param {Party} party */
export function roster(party) {
  const { room, players, big } = party;
  const watchers = room.members.filter(({ role }) => role === "audience");
  const note = (/** @type {MemberView} */ member) => [
    labels(party, member),
    room.matchesPlayed > 0 && h("b.points", null, count(member.score, "pt")),
  ];
  const list = (/** @type {MemberView[]} */ members) =>
    members.map((member) => person(party, member, members === players ? note(member) : null));
  return [
    h("ul.players.people.plain", { class: players.length > 8 && "many" }, list(players)),
    watchers.length > 0 && [
      h("h3.muted", null, `${watchers.length} in the audience`),
      !big && h("ul.audience.people.plain", null, list(watchers)),
    ],
  ];
}

/** @param {number} id @returns {Sheet} */
const memberSheet = (id) => (party) => {
  const member = party.room.members.find((one) => one.id === id);
  if (!member || !party.isHost) return null;
  return {
    title: h("span.seat-tag", null, portrait(party, member), h("bdi", null, member.name)),
    body: [h("p.muted", null, labels(party, member)), powers(party, member)],
  };
};

/** @param {Party} party @param {MemberView} member */
function powers(party, member) {
  const { room, game } = party;
  const { id, bot, connected, name } = member;
  const [isPlaying, place] = [room.phase === "PLAYING", placeOf(party, member)];
  const canStandIn = isPlaying && place && !place.standIn && game.hasBot && game.allowsStandIns;
  const canSpectate = isPlaying && !place && !bot && !member.spectator;
  const kick = /** @type {const} */ ({ type: "kick", member: id });
  const warning = [h("bdi", null, name), " will not be able to come back."];
  const spectate = confirmSheet({
    question: "Make a spectator?",
    warning: "Everyone will be told. A spectator cannot chat or play until the match ends.",
    yes: "Show them every secret",
    command: { type: "nameSpectator", member: id },
  });
  const remove = confirmSheet({
    question: "Remove them?",
    warning,
    yes: "Remove for good",
    command: kick,
  });
  return [
    member.role === "audience" &&
      commandButton(party, ".good", { type: "seat", member: id }, "Make a player"),
    canStandIn &&
      !connected &&
      commandButton(party, ".good", { type: "standIn", member: id }, "Let a bot stand in"),
    !connected && sheetButton(party, "", giveBackSheet(id), "They are back on a new device"),
    canSpectate && sheetButton(party, "", spectate, "Make a spectator"),
    !bot &&
      connected &&
      commandButton(party, "", { type: "handOver", member: id }, "Make the host"),
    bot
      ? commandButton(party, ".bad", kick, "Remove")
      : sheetButton(party, ".bad", remove, "Remove"),
  ];
}

/** @param {number} from @returns {Sheet} */
const giveBackSheet = (from) => (party) => {
  const owner = party.room.members.find(({ id }) => id === from);
  if (!owner || owner.connected) return null;
  const choice = (/** @type {MemberView} */ { id, name }) =>
    h(
      "div.stack",
      { key: id },
      commandButton(party, "", { type: "giveBack", from, to: id }, h("bdi", null, name)),
    );
  const others = party.room.members.filter((one) => one.connected && !one.bot);
  return {
    title: "Give the place back",
    body: [
      h(
        "p",
        null,
        "Have ",
        h("bdi", null, owner.name),
        " join again under any name, then pick that name here. It gets their seat and points.",
      ),
      others.reverse().map(choice),
    ],
  };
};
