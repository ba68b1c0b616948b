/** @import { ChatLine, PartyView } from "../types/generated/protocol.js" */
/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";

/** Oldest first. @param {PartyView} room */
export const chatLines = (room) =>
  Object.entries(room.chat).map(([number, line]) => ({ number: Number(number), ...line }));

/** @param {Party} party */
export function unreadCount({ room, local }) {
  return chatLines(room).filter(({ number, from }) => number > local.chatRead && from).length;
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

/** @type {Sheet} */
export const chatSheet = ({ room, you, local, run, redraw }) => {
  const lines = chatLines(room);
  local.chatRead = lines.at(-1)?.number ?? -1;
  const oninput = (/** @type {any} */ { target }) => {
    local.chatDraft = target.value;
    redraw();
  };
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = local.chatDraft;
    if (!text.trim()) return;
    local.chatDraft = "";
    redraw();
    if (await run({ type: "chat", text })) local.chatDraft ||= text;
    redraw();
  };
  const field = { "aria-label": "Message", value: local.chatDraft, oninput, autofocus: true };
  return {
    title: "Chat",
    body: [
      h(
        ".chat-log",
        { role: "log", "aria-label": "Messages", tabindex: 0 },
        h("div", null, lines.length > 0 ? lines.map(chatLine) : h("p.muted", null, "Say hello!")),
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
