// The room's own content for the chosen game, from a file or pasted in.

/** @import { PackFormat, PackNote } from "../types/generated/protocol.js" */
/** @import { Party, Sheet } from "./types.js" */
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @type {Sheet} */
export const packSheet = (party) => {
  const { you, game, local, isHost } = party;
  if (!isHost) return null;
  const { pack } = local;
  return {
    title: "Own content",
    body: [
      inUse(party),
      howToWrite(game.packFormat),
      keepSwitch(party),
      uploadForm(party),
      h(
        ".pack-report.stack",
        { role: "status" },
        pack.busy ? "Checking…" : [pack.report, noteList(you.packNotes)],
      ),
    ],
  };
};

/** What the next match cannot use of the host's pack. Others get no notes. @param {Party} party */
export function packNotes({ you, players }) {
  const hasBots = players.some(({ bot }) => bot);
  return noteList(you.packNotes.filter(({ forBots }) => hasBots || !forBots));
}

/** @param {PackNote[]} notes */
function noteList(notes) {
  const items = notes.map(({ text }) => h("li", null, text));
  return (
    items.length > 0 &&
    h("ul.pack-notes.plain.small", { "aria-label": "Your content", tabindex: 0 }, items)
  );
}

/** @param {Party} party */
function inUse({ room, game, local, run, redraw }) {
  const own = room.ownPackEntries;
  if (own === null) return h("p", null, `${game.displayName} is using its built-in content.`);
  const reset = async () => {
    if (!(await run({ type: "resetPack" }))) local.pack.report = null;
    redraw();
  };
  const rest = room.keepsBuiltIn
    ? " first, then its own. An upload adds to"
    : ". An upload replaces";
  return [
    h("p", null, `${game.displayName} is using your ${entries(own)}${rest} yours.`),
    h("button.quiet", { onclick: reset }, "Go back to built-in"),
  ];
}

/** @param {PackFormat} format */
function howToWrite({ required, optional, example }) {
  const words = (/** @type {string[]} */ fields) => h("strong", null, fields.join(", "));
  const columns = [
    required.length === 1 ? "A plain list will do, or a sheet with " : "A sheet needs ",
    required.length === 1 ? "the column " : "the columns ",
    words(required),
    optional.length > 0 && [". It may also have ", words(optional)],
    ".",
  ];
  return h(
    ".pack-format.small",
    null,
    h("p", null, required.length > 0 ? columns : "This game's content is written as JSON."),
    example && h("figure", null, h("figcaption", null, "For example:"), h("pre", null, example)),
  );
}

/** Until the room has content of its own, there is nothing to change. @param {Party} party */
function keepsBuiltIn({ room, local: { pack } }) {
  return room.ownPackEntries === null || pack.busy ? pack.extend : room.keepsBuiltIn;
}

/** @param {Party} party */
function keepSwitch(party) {
  const { pack } = party.local;
  const onclick = (/** @type {Event} */ event) => pack.busy && event.preventDefault();
  const onchange = (/** @type {any} */ { target }) => {
    if (party.room.ownPackEntries !== null) return send(party, "PATCH", target.checked);
    pack.extend = target.checked;
    party.redraw();
  };
  const props = { type: "checkbox", role: "switch", checked: keepsBuiltIn(party) };
  const input = h("input.switch", { ...props, onclick, onchange });
  return h("label.setting.display", null, "Keep the built-in content too", input);
}

/** @param {Party} party */
function uploadForm(party) {
  const { pack } = party.local;
  const upload = (/** @type {string | File} */ body) =>
    send(party, "PUT", keepsBuiltIn(party), body);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    upload(pack.text);
  };
  const onchange = async (/** @type {any} */ { target }) => {
    // Sent as bytes, so that the server can tell a wrong encoding from a wrong letter.
    if (target.files[0]) await upload(target.files[0]);
    // Or choosing the same file again, once it is mended, would do nothing.
    target.value = "";
  };
  const text = h("textarea", {
    rows: 4,
    wrap: "off",
    required: true,
    spellcheck: "false",
    value: pack.text,
    oninput: (/** @type {any} */ { target }) => Object.assign(pack, { text: target.value }),
  });
  const takesSheets = party.game.packFormat.required.length > 0;
  const kinds = takesSheets ? "CSV, Excel, ODS, text or JSON" : "JSON";
  return [
    h(
      "form.stack",
      { onsubmit },
      h("label.field", null, takesSheets ? "Paste spreadsheet rows, or type" : "Paste JSON", text),
      h("button.primary", { "aria-disabled": Boolean(pack.busy) }, "Use this"),
    ),
    h("label.field", null, `Or choose a ${kinds} file`, h("input", { type: "file", onchange })),
  ];
}

/**
 * @param {Party} party
 * @param {"PUT" | "PATCH"} method
 * @param {boolean} extend
 * @param {string | File} [body]
 */
async function send({ room, local: { pack }, redraw }, method, extend, body) {
  if (pack.busy) return;
  Object.assign(pack, { busy: true, extend });
  redraw();
  try {
    const path = `api/rooms/${room.code}/packs/${room.game}?extend=${extend}`;
    const outcome = await api(path, { method, body });
    pack.report = body === undefined ? null : report(outcome);
  } catch (error) {
    pack.report = h("p.error", null, /** @type {Error} */ (error).message);
  }
  pack.busy = false;
  redraw();
  if (pack.report) document.querySelector(".pack-report")?.scrollIntoView({ block: "nearest" });
}

/** @param {{ own: number, skipped: number, problems: string[], sheet: string | null }} outcome */
function report({ own, skipped, problems, sheet }) {
  const unlisted = skipped - problems.length;
  return h(
    ".card",
    null,
    h("h3", null, `You have ${entries(own)}`),
    sheet && h("p.small", null, sheet),
    skipped > 0 && [
      h("p.error", null, `${skipped} skipped:`),
      h(
        "ul.small",
        null,
        problems.map((problem) => h("li", null, problem)),
        unlisted > 0 && h("li", null, `and ${unlisted} more`),
      ),
    ],
  );
}

/** @param {number} number */
const entries = (number) => count(number, "entry", "entries");
