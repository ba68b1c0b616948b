/** @import { ChatLine, PartyView } from "../types/generated/protocol.js" */
/** @import { ChatMemory, Party, Sheet, Unsent } from "./types.js" */
import { h } from "../ui/dom.js";
import { recall, remember } from "../ui/remember.js";
import { teamTint } from "./parts.js";

/**
 * The room's chat or one's team's.
 * @typedef {object} Channel
 * @property {PartyView["chat"]} chat
 * @property {ChatMemory} memory
 * @property {"chat" | "teamChat"} type the command that writes to it
 */

/** Oldest first. @param {Pick<Channel, "chat">} holder */
export const chatLines = ({ chat }) =>
  Object.entries(chat).map(([number, line]) => ({ number: Number(number), ...line }));

/** @param {Pick<Channel, "chat">} holder */
export const newestLine = (holder) => chatLines(holder).at(-1)?.number ?? -1;

/** @param {Party} party @returns {Channel} */
const roomChannel = ({ room, local }) => ({ chat: room.chat, memory: local, type: "chat" });

/** It has a draft of its own, which can never be sent to everyone. @param {Party} party @returns {Channel | null} */
function teamChannel({ room, you, local }) {
  if (!you.teamChat) return null;
  const id = `${room.match?.id} ${you.teamChat.team}`;
  if (local.team?.id !== id)
    local.team = { id, isOnShow: true, chatDraft: "", chatRead: -1, unsent: [] };
  return { chat: you.teamChat.lines, memory: local.team, type: "teamChat" };
}

/** The newest line that this browser has shown, if its last chat was this room's. @param {PartyView} room */
export function recallRead({ code }) {
  const [room, number] = recall("chatRead")?.split(" ") ?? [];
  return room === code ? Number(number) : -1;
}

/** @param {Party} party @param {Channel} channel */
function markRead({ room }, channel) {
  const { memory, type } = channel;
  if (memory.chatRead === newestLine(channel)) return;
  memory.chatRead = newestLine(channel);
  if (type === "chat") remember("chatRead", `${room.code} ${memory.chatRead}`);
}

/** @param {Party} party @param {Channel | null} channel */
function unreadIn({ me }, channel) {
  if (!channel) return 0;
  const fromOthers = chatLines(channel).filter(({ from }) => from !== null && from !== me?.name);
  return fromOthers.filter(({ number }) => number > channel.memory.chatRead).length;
}

/** @param {Party} party */
export const unreadCount = (party) =>
  unreadIn(party, roomChannel(party)) + unreadIn(party, teamChannel(party));

/** @param {ChatLine & { number: number }} line */
export function chatLine({ number, from, text }) {
  return h(
    "p.chat-line.rise",
    { key: number, class: from === null && "announcement" },
    from !== null && h("bdi.from", null, from),
    h("bdi.text", null, text),
  );
}

/** One's own lines that the room has yet to show. @param {Party} party @param {Channel} channel */
function unsentLines({ me }, channel) {
  // A line is shown to the room before it is acknowledged.
  const hasArrived = (/** @type {Unsent} */ { text, after }) =>
    chatLines(channel).some(
      (one) => one.number > after && one.from === me?.name && one.text === text,
    );
  const line = (/** @type {Unsent} */ { text, isRefused }) =>
    h(
      "p.chat-line.unsent",
      null,
      h("span.from", null, isRefused ? "Not sent" : "Sending…"),
      h("bdi.text", null, text),
    );
  return channel.memory.unsent.filter((one) => !hasArrived(one)).map(line);
}

/** @param {Party} party @param {Channel} channel */
async function send({ run, redraw }, channel) {
  const { memory, type } = channel;
  /** @type {Unsent} */
  const line = { text: memory.chatDraft, after: newestLine(channel), isRefused: false };
  if (!line.text.trim()) return;
  memory.chatDraft = "";
  memory.unsent = [...memory.unsent.filter(({ isRefused }) => !isRefused), line];
  redraw();
  line.isRefused = (await run({ type, text: line.text })) !== null;
  // A refused line goes back to be mended, unless the next is being typed. Then it stays on show.
  if (!line.isRefused || !memory.chatDraft)
    memory.unsent = memory.unsent.filter((one) => one !== line);
  if (line.isRefused) memory.chatDraft ||= line.text;
  redraw();
}

/** @param {Party} party @param {Channel} shown */
function channelSwitch(party, shown) {
  const { you, game, local, redraw } = party;
  const team = teamChannel(party);
  if (!team || !you.teamChat) return null;
  const button = (/** @type {Channel} */ channel, /** @type {string} */ label, style = {}) => {
    const onclick = () => {
      if (local.team) local.team.isOnShow = channel === team;
      redraw();
    };
    const unread = unreadIn(party, channel);
    const props = { onclick, style, "aria-pressed": channel.type === shown.type };
    return h("button", props, label, unread > 0 && h("span.chip.bad", null, `${unread} new`));
  };
  return h(
    ".team-options",
    { role: "group", "aria-label": "Who hears" },
    button(team, `Team ${you.teamChat.team}`, teamTint(game, you.teamChat.team)),
    button(roomChannel(party), "Everyone"),
  );
}

/** @type {Sheet} */
export const chatSheet = (party) => {
  const { you, local, redraw } = party;
  const team = teamChannel(party);
  const channel = team && local.team?.isOnShow ? team : roomChannel(party);
  const { memory, type } = channel;
  markRead(party, channel);
  const lines = [...chatLines(channel).map(chatLine), ...unsentLines(party, channel)];
  const oninput = (/** @type {any} */ { target }) => {
    memory.chatDraft = target.value;
    redraw();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(party, channel);
  };
  const placeholder = team && (channel === team ? "To your team only" : "To everyone");
  const field = {
    "aria-label": "Message",
    placeholder,
    value: memory.chatDraft,
    oninput,
    autofocus: true,
  };
  return {
    title: "Chat",
    body: [
      channelSwitch(party, channel),
      h(
        ".chat-log",
        { key: type, role: "log", "aria-label": "Messages", tabindex: 0 },
        h("div", null, lines.length > 0 ? lines : h("p.muted", null, "Say hello!")),
      ),
      you.mayChat
        ? h(
            "form.row",
            { key: type, onsubmit },
            h("input.grow", { ...field, dir: "auto", autocomplete: "off", enterkeyhint: "send" }),
            h("button.primary", null, "Send"),
          )
        : h("p.muted", null, "Chat is closed to you for now, so that nothing is given away."),
    ],
  };
};
