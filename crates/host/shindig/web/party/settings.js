// The chosen game's settings, drawn from its schema.

/** @import { JsonValue, Setting } from "../types/generated/protocol.js" */
/** @import { Party, Sheet } from "./types.js" */
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { packNotes, packSheet } from "./pack.js";
import { sheetButton } from "./sheet.js";

/** Text is sent when its field is left, or after this long with no key, since a phase can end. */
const TYPING_PAUSE_MS = 1000;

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
    const value = inWords(setting, room.settings[setting.key]);
    const key = `${setting.key} ${value}`;
    return (
      value !== "" &&
      h("li.chip.setting-chip.pop", { key }, `${setting.label}: `, h("bdi", null, value))
    );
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
    return input.type === "range" ? input.valueAsNumber : input.value;
  };
  /** @param {JsonValue} chosen */
  const send = async (chosen) => {
    const refusal = await run({ type: "setSettings", settings: { [key]: chosen } });
    // Refused text stays in its field, to be mended.
    if (refusal?.code === "INVALID_SETTING" && setting.type === "text") return;
    if (local.settings[key] === chosen) delete local.settings[key];
    redraw();
  };
  const oninput = (/** @type {any} */ { target }) => {
    const chosen = read(target);
    local.settings[key] = chosen;
    redraw();
    if (setting.type !== "text") return;
    setTimeout(() => local.settings[key] === chosen && send(chosen), TYPING_PAUSE_MS);
  };
  const onchange = (/** @type {any} */ { target }) => send(read(target));
  const id = `setting-${key}`;
  const props = { id, name: key, oninput, onchange, "aria-describedby": `${id}-help` };
  return h(
    ".setting",
    { key },
    h("label.display", { for: id }, label),
    input(setting, value, props),
    h(
      "p.small.muted",
      { id: `${id}-help` },
      help,
      setting.type === "text" && " Everyone sees this.",
    ),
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
  if (setting.type === "text") return textInput(String(value), setting.maxChars, props);
  const { min, max, step } = setting;
  const style = { "--share": `${(100 * (Number(value) - min)) / (max - min || 1)}%` };
  return [
    h("span.amount.display", { "aria-hidden": true }, String(value)),
    h("input", { ...props, type: "range", min, max, step, value, style }),
  ];
}

/**
 * It has no `maxlength`, which would cut pasted text short without a word.
 * @param {string} value
 * @param {number} maxChars
 * @param {object} props
 */
function textInput(value, maxChars, props) {
  const { length } = [...value];
  const isTooLong = length > maxChars;
  // Leaving the field sends it, and puts a phone's keyboard away.
  const onkeydown = (/** @type {any} */ { key, isComposing, target }) => {
    if (key === "Enter" && !isComposing) target.blur();
  };
  const keyboard = { enterkeyhint: "done", autocomplete: "off", dir: "auto", onkeydown };
  return [
    h("span.small", { class: isTooLong ? "error" : "muted" }, `${length} / ${maxChars}`),
    h("input", { ...props, ...keyboard, type: "text", value, "aria-invalid": isTooLong }),
  ];
}
