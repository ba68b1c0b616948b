// The drawing as the server has it, on a canvas that is given only what is new.

/** @import { Piece } from "../../types/generated/doodle.js" */
import { Surface } from "../../action/surface.js";

export const SIZE = { width: 1000, height: 750 };

/** In the order of a piece's `colour`. */
export const COLOURS = [
  { name: "Black", shade: "#1b1038" },
  { name: "White, to rub out", shade: "#ffffff" },
  { name: "Grey", shade: "#9a96a8" },
  { name: "Red", shade: "#e8283c" },
  { name: "Orange", shade: "#ff8a1f" },
  { name: "Yellow", shade: "#ffd43b" },
  { name: "Green", shade: "#22a952" },
  { name: "Sky blue", shade: "#4cc9ff" },
  { name: "Blue", shade: "#2456e0" },
  { name: "Purple", shade: "#8f45dd" },
  { name: "Pink", shade: "#ff8ac2" },
  { name: "Brown", shade: "#8a5528" },
];

/** In the order of a piece's `width`. */
export const WIDTHS = [
  { name: "Fine", units: 5 },
  { name: "Medium", units: 11 },
  { name: "Thick", units: 26 },
  { name: "Huge", units: 70 },
];

export class Paper {
  /** What the next frame will show. @type {Piece[]} */
  drawing = [];
  surface;
  /** What the canvas shows, or `null` if it must start afresh. @type {Piece[] | null} */
  #painted = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.surface = new Surface({
      size: SIZE,
      label: "The drawing",
      signal,
      draw: () => this.#catchUp(),
      onBlank: () => {
        this.#painted = null;
      },
    });
  }

  #catchUp() {
    const [drawing, painted] = [this.drawing, this.#painted];
    if (drawing === painted) return;
    // Pieces keep their identity from view to view.
    const hasOnlyGrown = painted?.every((piece, at) => piece === drawing[at]);
    if (!hasOnlyGrown) this.surface.box({ x: 0, y: 0, ...SIZE }, "#fff");
    const done = painted && hasOnlyGrown ? painted.length : 0;
    for (let at = done; at < drawing.length; at++) this.#paint(drawing[at], drawing[at - 1]);
    this.#painted = drawing;
  }

  /** @param {Piece} piece @param {Piece} [before] */
  #paint({ colour, width, points, continues }, before) {
    const { shade } = COLOURS[colour];
    const { units } = WIDTHS[width];
    const joint = continues ? before?.points.at(-1) : undefined;
    // Not every browser shows a line of no length, which is what a tap makes.
    if (!joint) this.surface.disc(...points[0], units / 2, shade);
    this.surface.line([joint ?? [], ...points].flat(), shade, units);
  }
}
