import { h } from "../ui/dom.js";
import { recall, remember } from "../ui/remember.js";

const MOODS = ["Jolly", "Sneaky", "Disco", "Cosmic", "Wobbly", "Mighty", "Fancy", "Turbo"];
const BEASTS = ["Otter", "Llama", "Newt", "Puffin", "Yak", "Gecko", "Moose", "Squid"];

/** For someone who would rather play than type. */
const SUGGESTED = [MOODS, BEASTS]
  .map((words) => words[Math.floor(Math.random() * words.length)])
  .join(" ");

/** @param {string} [value] @param {string} [placeholder] the name that an empty field stands for */
export function nameField(value = recall("name") ?? "", placeholder = SUGGESTED) {
  const props = { name: "nickname", value, placeholder, autocomplete: "nickname" };
  return h(
    "label.field",
    null,
    "Your name",
    h("input", { ...props, dir: "auto", maxlength: 1000 }),
  );
}

/** The name in a {@link nameField}, which is offered again next time. @param {Element} container */
export function readName(container) {
  const field = /** @type {HTMLInputElement} */ (container.querySelector("[name=nickname]"));
  const name = field.value.trim();
  if (name) remember("name", name);
  return name || field.placeholder;
}
