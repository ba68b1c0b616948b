/** @import { Party } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { logo } from "../ui/logo.js";
import { characterTag } from "../ui/seats.js";
import { muteButton } from "../ui/sound.js";
import { chatSheet, unreadCount } from "./chat.js";
import { inviteAddress } from "./invite.js";
import { menuSheet } from "./menu.js";

const TURNS = {
  now: null,
  nextMatch: "You play in the next match.",
  whenSeated: "You play once the host makes you a player.",
  whenPlaceIsFree: "The room is full. You can play when a place is free.",
};

/** Tells someone who is only watching when they will play. @param {Party} party */
export function turnNote({ room, me, you }) {
  const isWatching = me && (me.role === "audience" || room.phase === "PLAYING");
  const words = isWatching && TURNS[you.plays];
  return words && h("p.turn-note", { role: "status" }, words);
}

/** @param {Party} party */
export function topBar(party) {
  const { room, big, open, redraw } = party;
  const code = h("span.code.room-code", null, room.locked && icon("lock"), room.code);
  if (big) {
    const hint = room.locked ? "Locked" : `Join at ${inviteAddress(party)}`;
    const title = h("span.grow.display", null, room.phase === "PLAYING" && party.game.displayName);
    return h(
      "header.top-bar",
      null,
      logo(),
      title,
      h("span", null, hint),
      code,
      muteButton(redraw),
    );
  }
  const unread = unreadCount(party);
  const chat = { "aria-label": unread ? `Chat, ${unread} new` : "Chat" };
  return h(
    "header.top-bar",
    null,
    h(".grow.who", null, whoAmI(party)),
    code,
    h(
      "button.icon-button",
      { ...chat, onclick: () => open(chatSheet) },
      icon("chat"),
      unread > 0 && h("span.unread.pop", { key: unread }, Math.min(unread, 99)),
    ),
    muteButton(redraw),
    h("button.icon-button", { "aria-label": "Menu", onclick: () => open(menuSheet) }, icon("menu")),
  );
}

/** @param {Party} party */
function whoAmI({ me, room, you }) {
  const sitsOut = room.phase === "PLAYING" && you.seat === null;
  if (me?.role === "player" && !sitsOut) return characterTag(me.character, me.name);
  const role = me?.spectator ? "Spectator" : "Watching";
  return h("span.seat-tag", null, icon("eye"), h("bdi", null, role));
}
