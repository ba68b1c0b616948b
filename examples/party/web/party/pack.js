// The room's own content for the chosen game, from a file or pasted in.

/** @import { Party, Sheet } from "./types.js" */
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @type {Sheet} */
export const packSheet = (party) => {
  const { room, game, local, isHost, run, redraw } = party;
  if (!isHost) return null;
  const { pack } = local;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    upload(party, pack.text);
  };
  const onchange = async (/** @type {any} */ { target }) => {
    // Sent as bytes, so that the server can tell a wrong encoding from a wrong letter.
    if (target.files[0]) await upload(party, target.files[0]);
    // Or choosing the same file again, once it is mended, would do nothing.
    target.value = "";
  };
  const reset = async () => {
    if (!(await run({ type: "resetPack" }))) pack.report = null;
    redraw();
  };
  const extend = h("input.switch", {
    type: "checkbox",
    role: "switch",
    checked: pack.extend,
    onchange: (/** @type {any} */ { target }) => Object.assign(pack, { extend: target.checked }),
  });
  const text = h("textarea", {
    rows: 4,
    wrap: "off",
    required: true,
    spellcheck: "false",
    value: pack.text,
    oninput: (/** @type {any} */ { target }) => Object.assign(pack, { text: target.value }),
  });
  const own = room.ownPackEntries;
  const using = own === null ? "its built-in content" : `your ${count(own, "entry", "entries")}`;
  return {
    title: "Own content",
    body: [
      h("p", null, `${game.displayName} is using ${using}.`),
      own !== null && h("button.quiet", { onclick: reset }, "Go back to built-in"),
      h("label.setting.display", null, "Keep the built-in content too", extend),
      h(
        "form.stack",
        { onsubmit },
        h("label.field", null, "Paste spreadsheet rows with their headings, or JSON", text),
        h("button.primary", { "aria-disabled": Boolean(pack.busy) }, "Use this"),
      ),
      h(
        "label.field",
        null,
        "Or choose a CSV or JSON file",
        h("input", { type: "file", onchange }),
      ),
      h(".pack-report", { role: "status" }, pack.busy ? "Checking…" : pack.report),
    ],
  };
};

/** @param {Party} party @param {string | File} body */
async function upload({ room, local: { pack }, redraw }, body) {
  if (pack.busy) return;
  pack.busy = true;
  redraw();
  try {
    const path = `api/rooms/${room.code}/packs/${room.game}?extend=${pack.extend}`;
    pack.report = report(await api(path, { method: "PUT", body }));
  } catch (error) {
    pack.report = h("p.error", null, /** @type {Error} */ (error).message);
  }
  pack.busy = false;
  redraw();
  document.querySelector(".pack-report")?.scrollIntoView({ block: "nearest" });
}

/** @param {{ entries: number, skipped: number, problems: string[] }} outcome */
function report({ entries, skipped, problems }) {
  const unlisted = skipped - problems.length;
  return h(
    ".card",
    null,
    h("h3", null, `${count(entries, "entry", "entries")} ready to play`),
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
