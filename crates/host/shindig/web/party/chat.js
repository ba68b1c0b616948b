/** @import { ChatLine, PartyView } from "../types/generated/protocol.js" */
/** @import { Party, Sheet, Unsent } from "./types.js" */
import { h } from "../ui/dom.js";
import { recall, remember } from "../ui/remember.js";

/** Oldest first. @param {PartyView} room */
export const chatLines = (room) =>
  Object.entries(room.chat).map(([number, line]) => ({ number: Number(number), ...line }));

/** @param {PartyView} room */
export const newestLine = (room) => chatLines(room).at(-1)?.number ?? -1;

/** The newest line that this browser has shown, if its last chat was this room's. @param {PartyView} room */
export function recallRead({ code }) {
  const [room, number] = recall("chatRead")?.split(" ") ?? [];
  return room === code ? Number(number) : -1;
}

/** @param {Party} party */
function markRead({ room, local }) {
  if (local.chatRead === newestLine(room)) return;
  local.chatRead = newestLine(room);
  remember("chatRead", `${room.code} ${local.chatRead}`);
}

/** @param {Party} party */
export function unreadCount({ room, me, local }) {
  const fromOthers = chatLines(room).filter(({ from }) => from !== null && from !== me?.name);
  return fromOthers.filter(({ number }) => number > local.chatRead).length;
}

/** @param {ChatLine & { number: number }} line */
export function chatLine({ number, from, text }) {
  return h(
    "p.chat-line.rise",
    { key: number, class: from === null && "announcement" },
    from !== null && h("bdi.from", null, from),
    h("bdi.text", null, text),
  );
}

/** One's own lines that the room has yet to show. @param {Party} party */
function unsentLines({ room, me, local }) {
  // A line is shown to the room before it is acknowledged.
  const hasArrived = (/** @type {Unsent} */ { text, after }) =>
    chatLines(room).some((one) => one.number > after && one.from === me?.name && one.text === text);
  const line = (/** @type {Unsent} */ { text, isRefused }) =>
    h(
      "p.chat-line.unsent",
      null,
      h("span.from", null, isRefused ? "Not sent" : "Sending…"),
      h("bdi.text", null, text),
    );
  return local.unsent.filter((one) => !hasArrived(one)).map(line);
}

/** @param {Party} party */
async function send({ room, local, run, redraw }) {
  /** @type {Unsent} */
  const line = { text: local.chatDraft, after: newestLine(room), isRefused: false };
  if (!line.text.trim()) return;
  local.chatDraft = "";
  local.unsent = [...local.unsent.filter(({ isRefused }) => !isRefused), line];
  redraw();
  line.isRefused = (await run({ type: "chat", text: line.text })) !== null;
  // A refused line goes back to be mended, unless the next is being typed. Then it stays on show.
  if (!line.isRefused || !local.chatDraft)
    local.unsent = local.unsent.filter((one) => one !== line);
  if (line.isRefused) local.chatDraft ||= line.text;
  redraw();
}

/** @type {Sheet} */
export const chatSheet = (party) => {
  const { room, you, local, redraw } = party;
  markRead(party);
  const lines = [...chatLines(room).map(chatLine), ...unsentLines(party)];
  const oninput = (/** @type {any} */ { target }) => {
    local.chatDraft = target.value;
    redraw();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(party);
  };
  const field = { "aria-label": "Message", value: local.chatDraft, oninput, autofocus: true };
  return {
    title: "Chat",
    body: [
      h(
        ".chat-log",
        { role: "log", "aria-label": "Messages", tabindex: 0 },
        h("div", null, lines.length > 0 ? lines : h("p.muted", null, "Say hello!")),
      ),
      you.mayChat
        ? h(
            "form.row",
            { onsubmit },
            h("input.grow", { ...field, dir: "auto", autocomplete: "off", enterkeyhint: "send" }),
            h("button.primary", null, "Send"),
          )
        : h("p.muted", null, "Chat is closed to you for now, so that nothing is given away."),
    ],
  };
};
