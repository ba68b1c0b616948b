// The chosen game's settings, drawn from its schema.

/** @import { JsonValue, Setting } from "../types/generated/protocol.js" */
/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { packNotes, packSheet } from "./pack.js";
import { sheetButton } from "./sheet.js";

/** @type {Sheet} */
export const settingsSheet = (party) =>
  party.isHost ? { title: party.game.displayName, body: settingsForm(party) } : null;

/** @param {Party} party */
export function settingsForm(party) {
  const { game, room } = party;
  const defaults = Object.fromEntries(game.settingsSchema.map((one) => [one.key, one.default]));
  const reset = () => {
    party.local.settings = {};
    party.run({ type: "setSettings", settings: defaults });
  };
  return [
    game.settingsSchema.map((setting) => control(party, setting)),
    packNotes(party),
    h(
      ".choices",
      null,
      game.settingsSchema.length > 0 && h("button.quiet", { onclick: reset }, "Use defaults"),
      game.hasContent &&
        room.phase === "WAITING" &&
        sheetButton(party, ".quiet", packSheet, "Own content"),
    ),
  ];
}

/** The settings for those who cannot change them. @param {Party} party */
export function settingsSummary({ game, room }) {
  const chip = (/** @type {Setting} */ setting) => {
    const text = `${setting.label}: ${inWords(setting, room.settings[setting.key])}`;
    return h("li.chip.pop", { key: text }, text);
  };
  const own = room.ownPackEntries;
  return h(
    "ul.settings-summary.row.plain",
    { "aria-label": "Settings" },
    game.settingsSchema.map(chip),
    own !== null && h("li.chip.good", null, `Own content: ${count(own, "entry", "entries")}`),
  );
}

/** @param {Setting} setting @param {JsonValue} value */
function inWords(setting, value) {
  if (setting.type === "boolean") return value ? "on" : "off";
  if (setting.type !== "select") return String(value);
  return setting.options.find((option) => option.value === value)?.label;
}

/** @param {Party} party @param {Setting} setting */
function control({ room, local, run, redraw }, setting) {
  const { key, label, help } = setting;
  const value = local.settings[key] ?? room.settings[key];
  const read = (/** @type {HTMLInputElement} */ input) => {
    if (setting.type === "boolean") return input.checked;
    return setting.type === "select" ? input.value : input.valueAsNumber;
  };
  const oninput = (/** @type {any} */ { target }) => {
    local.settings[key] = read(target);
    redraw();
  };
  const onchange = async (/** @type {any} */ { target }) => {
    const chosen = read(target);
    await run({ type: "setSettings", settings: { [key]: chosen } });
    if (local.settings[key] === chosen) delete local.settings[key];
    redraw();
  };
  const id = `setting-${key}`;
  const props = { id, name: key, oninput, onchange, "aria-describedby": `${id}-help` };
  return h(
    ".setting",
    { key },
    h("label.display", { for: id }, label),
    input(setting, value, props),
    h("p.small.muted", { id: `${id}-help` }, help),
  );
}

/** @param {Setting} setting @param {JsonValue} value @param {object} props */
function input(setting, value, props) {
  if (setting.type === "boolean") {
    return h("input.switch", { ...props, type: "checkbox", role: "switch", checked: value });
  }
  if (setting.type === "select") {
    const options = setting.options.map(({ value, label }) => h("option", { value }, label));
    return h("select", { ...props, value }, options);
  }
  const { min, max, step } = setting;
  const style = { "--share": `${(100 * (Number(value) - min)) / (max - min || 1)}%` };
  return [
    h("span.amount.display", { "aria-hidden": true }, String(value)),
    h("input", { ...props, type: "range", min, max, step, value, style }),
  ];
}
