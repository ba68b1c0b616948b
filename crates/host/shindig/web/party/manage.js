// What the host can do about each member, and about those who are no longer in the room.

/** @import { Command, MemberView, PartyView } from "../types/generated/protocol.js" */
/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { toast } from "../ui/notify.js";
import { count } from "../ui/words.js";
import { labels, placeOf, portrait } from "./member.js";
import { partPicker } from "./part-picker.js";
import { commandButton, confirmSheet, sheetButton } from "./sheet.js";

/** @typedef {PartyView["outside"][number]} Outsider */

/** @param {{ name: string }} someone */
const named = ({ name }) => h("b", null, h("bdi", null, name));

/** @param {number} id @returns {Sheet} */
export const memberSheet = (id) => (party) => {
  const member = party.room.members.find((one) => one.id === id);
  if (!member || !party.isHost) return null;
  return {
    title: h("span.seat-tag", null, portrait(party, member), h("bdi", null, member.name)),
    body: [
      h("p.muted", null, labels(party, member)),
      partPicker(party, member),
      powers(party, member),
    ],
  };
};

/** @param {Party} party @param {MemberView} member */
function powers(party, member) {
  const { room, game } = party;
  const { id, bot, connected } = member;
  const isPlaying = room.phase === "PLAYING";
  const place = placeOf(party, member);
  const canStandIn = isPlaying && place && !place.standIn && game.hasBot && game.allowsStandIns;
  const canSpectate = isPlaying && !place && !bot && !member.spectator;
  // Adding a bot again undoes its removal, unless it had a seat or points to lose.
  const remove =
    bot && !place && member.score === 0
      ? commandButton(party, ".bad", { type: "kick", member: id }, "Remove")
      : sheetButton(party, ".bad", removeSheet(member), "Remove");
  return [
    member.role === "audience" &&
      commandButton(party, ".good", { type: "seat", member: id }, "Make a player"),
    canStandIn &&
      !connected &&
      commandButton(party, ".good", { type: "standIn", member: id }, "Let a bot stand in"),
    !connected && sheetButton(party, "", giveBackSheet(id), "They are back on a new device"),
    canSpectate && sheetButton(party, "", spectateSheet(member), "Make a spectator"),
    !bot && connected && sheetButton(party, "", handOverSheet(member), "Make the host"),
    id !== room.absentHost && remove,
  ];
}

/** @param {MemberView} member */
const removeSheet = (member) =>
  confirmSheet({
    question: "Remove from the party?",
    warning: member.bot
      ? [named(member), " will be gone, and its points with it."]
      : [named(member), " is out, and cannot join again unless you lift the bar in the menu."],
    yes: "Remove them",
    command: { type: "kick", member: member.id },
  });

/** @param {MemberView} member */
const spectateSheet = (member) =>
  confirmSheet({
    question: "Make a spectator?",
    warning: [
      "Everyone is told, and ",
      named(member),
      " cannot chat or play until the match ends.",
    ],
    yes: "Show them every secret",
    command: { type: "nameSpectator", member: member.id },
  });

/** @param {MemberView} member */
const handOverSheet = (member) =>
  confirmSheet({
    question: "Hand over?",
    warning: [named(member), " becomes the host, and only they can give the role back."],
    yes: "Hand over",
    command: { type: "handOver", member: member.id },
  });

/** @param {number} from @returns {Sheet} */
const giveBackSheet = (from) => (party) => {
  const { members, outside } = party.room;
  const owner = members.find(({ id }) => id === from);
  if (!owner || owner.connected) return null;
  const present = members.filter(({ connected, bot }) => connected && !bot);
  const atTheDoor = outside.filter(({ why }) => why === "lockedOut");
  const choice = (/** @type {MemberView | Outsider} */ heir) =>
    h(
      "div.stack",
      { key: heir.id },
      sheetButton(party, "", samePersonSheet(owner, heir), h("bdi", null, heir.name)),
    );
  const advice = [
    ["Have ", named(owner), " join again under any name, then pick that name here."],
    party.room.locked && " At the locked door, they knock.",
  ];
  return {
    title: "Give the place back",
    body: [h("p", null, advice), [...present, ...atTheDoor].reverse().map(choice)],
  };
};

/** @param {MemberView} owner @param {MemberView | Outsider} heir */
function samePersonSheet(owner, heir) {
  const ownPoints = "score" in heir ? heir.score : 0;
  return confirmSheet({
    question: "The same person?",
    warning: [
      [named(heir), " becomes ", named(owner), ", and takes over their place and points. "],
      ownPoints !== 0 && `The ${count(ownPoints, "point")} of their own will be added in. `,
      "This cannot be undone.",
    ],
    yes: "Give them the place",
    command: { type: "giveBack", from: owner.id, to: heir.id },
  });
}

/** Those who left or were removed. @param {Party} party */
export const departed = ({ room }) => room.outside.filter(({ why }) => why !== "lockedOut");

/** @type {Sheet} */
export const departedSheet = (party) => {
  if (!party.isHost) return null;
  const row = (/** @type {Outsider} */ { id, name, why }) => {
    const isBarred = why === "barred";
    /** @type {Command} */
    const command = { type: isBarred ? "liftBar" : "kick", member: id };
    const onclick = async () => {
      party.open(null);
      if (await party.run(command)) return;
      toast(isBarred ? `${name} may join again.` : `${name} is barred.`, "good");
    };
    return h(
      "li.row",
      { key: id, "data-outsider": id },
      h(
        "p.grow",
        null,
        named({ name }),
        h("br"),
        h("span.muted", null, isBarred ? "Barred" : "Left"),
      ),
      h("button", { class: !isBarred && "bad", onclick }, isBarred ? "Lift the bar" : "Bar"),
    );
  };
  return {
    title: "Left or removed",
    body: h("ul.stack.plain", null, departed(party).reverse().map(row)),
  };
};
