// What the author should know of a match that plays on: a screen's errors, and the limits it met.

import { h } from "../ui/dom.js";
import { listOf } from "../ui/words.js";

/** The first are usually the cause of the rest. */
const NOTES_KEPT = 20;
const DEVICES_NAMED = 3;

export class Notes {
  /** @type {Map<string, { text: string, place?: string, devices: Set<string> }>} */
  #all = new Map();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * One that is here already only gains a device.
   * @param {string} text
   * @param {{ place?: string, device?: string }} [from]
   */
  add(text, { place, device } = {}) {
    const key = `${place} ${text}`;
    const known = this.#all.get(key);
    if (known ? !device || known.devices.has(device) : this.#all.size === NOTES_KEPT) return;
    const note = known ?? { text, place, devices: new Set() };
    if (device) note.devices.add(device);
    this.#all.set(key, note);
    this.#changed();
  }

  clear() {
    this.#all.clear();
    this.#changed();
  }

  draw() {
    const items = [...this.#all].map(([key, { text, place, devices }]) =>
      h(
        "li",
        { key },
        place && h("code", null, place),
        h("span.error", null, text),
        h("span.small.muted", null, name([...devices].sort())),
      ),
    );
    const clear = h("button.quiet", { onclick: () => this.clear() }, "Clear");
    const list = h("ul.plain.grow", { role: "log", tabindex: 0, "aria-label": "Notes" }, items);
    return items.length > 0 && h("aside.notes.card", null, list, clear);
  }
}

/** @param {string[]} devices */
const name = (devices) =>
  devices.length > DEVICES_NAMED ? `${devices.length} devices` : listOf(devices);
