// What the screens outside a round have in common.

/** @import { DuelAbout } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { logo } from "../ui/logo.js";

/** @param {Child[]} children */
export function topBar(...children) {
  const home = h("a.home", { href: "./" }, logo());
  return h("header.top-bar", null, home, h(".grow"), children);
}

/** @param {DuelAbout} about */
export function hero({ game }) {
  const src = new URL(`../games/${game.id}/icon.svg`, import.meta.url).href;
  return h(
    ".duel-hero",
    null,
    h("img.bob", { src, alt: "", onerror: (/** @type {any} */ { target }) => target.remove() }),
    h(
      "div",
      null,
      h("h1", null, game.displayName, " ", h("span.chip", null, "Private duel")),
      h("p.muted", null, game.description),
    ),
  );
}

/** The rules, with the pause policy. @param {DuelAbout} about */
export function rules({ game }) {
  const lines = game.instructions.map((line) => h("li", null, line));
  return h("section.panel.stack.rules", null, h("h2", null, "The rules"), h("ul", null, lines));
}

/** @param {DuelAbout | undefined} about */
export function operatorLine(about) {
  const name = about?.operator;
  return name && h("p.small.muted.operator", null, "Operator: ", h("bdi", null, name));
}

/** A field for a key or an invitation. @param {string} name @param {string} label @param {object} props */
export function secretField(name, label, props) {
  const plain = { required: true, maxlength: 100, spellcheck: "false", autocorrect: "off" };
  return h("label.field", null, label, h("input.secret", { name, ...plain, ...props }));
}

/** @param {string | undefined} message */
export const errorLine = (message) => message && h("p.error", { role: "alert" }, message);
