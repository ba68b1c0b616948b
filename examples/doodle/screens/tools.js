// The drawer's colours, widths, undo and clear.

/** @import { Event, Input, Piece, View } from "../../types/generated/doodle.js" */
/** @import { GameClient } from "../../types/screen.js" */
/** @import { Pen } from "./pen.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { guardTaps } from "../../ui/taps.js";
import { COLOURS, WIDTHS } from "./paper.js";

export class Tools {
  #client;
  #pen;
  #redraw;
  /** The drawing as it was when Clear was pressed once. @type {Piece[] | undefined} */
  #doomed;

  /** @param {GameClient<Input, Event>} client @param {Pen} pen @param {() => void} redraw */
  constructor(client, pen, redraw) {
    this.#client = client;
    this.#pen = pen;
    this.#redraw = redraw;
  }

  /** @param {View} view */
  draw({ phase, drawing }) {
    const isAsking = drawing === this.#doomed;
    const undo = { "aria-label": "Undo", title: "Undo", onclick: () => this.erase("undo") };
    const clear = { class: isAsking && "bad", onclick: () => this.#clear(drawing) };
    return h(
      "fieldset.tools",
      { disabled: phase !== "drawing", "aria-label": "Tools" },
      COLOURS.map(({ name, shade }, at) => this.#choice("colour", at, name, { "--shade": shade })),
      WIDTHS.map(({ name }, at) => this.#choice("width", at, name, { "--step": at })),
      h("button", undo, icon("again")),
      h("button", clear, isAsking ? "Sure?" : "Clear"),
    );
  }

  /** @param {"undo" | "clear"} type */
  erase(type) {
    // Otherwise the rest of a stroke in hand would join itself to an older one.
    this.#pen.lift();
    this.#client.send({ type });
  }

  /** @param {"colour" | "width"} part @param {number} index @param {string} name @param {object} style */
  #choice(part, index, name, style) {
    const onchange = () => {
      this.#pen[part] = index;
    };
    const radio = { type: "radio", name: part, checked: this.#pen[part] === index, onchange };
    return h(`input.${part}`, { ...radio, style, "aria-label": name, title: name });
  }

  /** Clearing cannot be undone, so it takes a second press. @param {Piece[]} drawing */
  #clear(drawing) {
    const isSure = drawing === this.#doomed;
    if (isSure) this.erase("clear");
    this.#doomed = isSure ? undefined : drawing;
    this.#redraw();
    guardTaps();
  }
}
