// Forms for a game that has no screens, each made from a blank input.

/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { spelledOut } from "./words.js";

/** @typedef {{ path: string[], value: unknown }} Leaf */

/**
 * A form for one kind of input. A blank's text names the kind, and the rest is to be filled in.
 * @param {unknown} blank
 * @param {(read: () => unknown) => void} send is given a way to read the form, which may throw
 */
export function inputForm(blank, send) {
  const all = leaves(blank, []);
  const names = all.map(({ value }) => value).filter(isName);
  const open = all.filter(({ value }) => !isName(value) && value !== null);
  // With no tag, an enum's variant is the only key.
  const keys = isObject(blank) ? Object.keys(blank) : [];
  const variant = names.length === 0 && keys.length === 1 ? keys[0] : undefined;
  const title = [variant, ...names].filter(isName).map(spelledOut).join(": ") || "Send";

  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    send(() => fillIn(blank, [], event.target.elements));
  };
  const field = (/** @type {Leaf} */ { path, value }) => {
    const label = path.slice(variant ? 1 : 0).map(spelledOut);
    return h("label.field", null, label.join(": ") || "Value", control(nameOf(path), value));
  };
  return h("form.row", { onsubmit }, open.map(field), h("button.primary", null, title));
}

/** @param {unknown} value @returns {value is string} */
const isName = (value) => typeof value === "string" && value !== "";

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  Object.keys(value).length > 0;

/** @param {string[]} path */
const nameOf = (path) => `.${path.join(".")}`;

/** @param {unknown} value @param {string[]} path @returns {Leaf[]} */
function leaves(value, path) {
  if (!isObject(value)) return [{ path, value }];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, [...path, key]));
}

/** @param {string} name @param {unknown} blank @returns {Child} */
function control(name, blank) {
  if (typeof blank === "boolean") return h("input", { name, type: "checkbox" });
  if (typeof blank === "string") return h("input", { name, autocomplete: "off" });
  return typeof blank === "number"
    ? h("input", { name, type: "number", step: "any", required: true, value: blank })
    : h("input.json", { name, value: JSON.stringify(blank), spellcheck: "false" });
}

/** @param {unknown} blank @param {string[]} path @param {any} fields @returns {unknown} */
function fillIn(blank, path, fields) {
  if (isObject(blank)) {
    const entries = Object.entries(blank);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, fillIn(item, [...path, key], fields)]),
    );
  }
  const field = fields[nameOf(path)];
  if (!field) return blank;
  if (typeof blank === "boolean") return field.checked;
  if (typeof blank === "number") return field.valueAsNumber;
  return typeof blank === "string" ? field.value : JSON.parse(field.value);
}
