// The drawer's finger or mouse. Each point is sent at once, and the client batches them.

/** @import { Event, Input, Piece } from "../../types/generated/doodle.js" */
/** @import { GameClient } from "../../types/screen.js" */
/** @typedef {Piece["points"][number]} Point */
/** @typedef {{ pointer: number, colour: number, width: number, last?: Point }} Stroke */
import { el } from "../../ui/dom.js";
import { COLOURS, SIZE, WIDTHS } from "./paper.js";

export class Pen {
  colour = 0;
  width = 1;
  /**
   * It lies over the paper, takes the pointer, and shows each line until the server has answered.
   * By then the paper has that line, unless it was refused.
   * @type {SVGSVGElement}
   */
  element = el("svg.pen", { viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, "aria-hidden": true });
  #client;
  /** @type {Stroke | undefined} */
  #stroke;

  /** @param {GameClient<Input, Event>} client */
  constructor(client) {
    this.#client = client;
    this.element.onpointerdown = (event) => this.#press(event);
    this.element.onpointermove = (event) => this.#move(event);
    this.element.onlostpointercapture = ({ pointerId }) => {
      if (pointerId === this.#stroke?.pointer) this.lift();
    };
    // Otherwise Chrome takes a quick stroke for a fling, and swallows the next tap on a tool.
    this.element.addEventListener("touchstart", (event) => event.preventDefault());
    this.element.oncontextmenu = (event) => event.preventDefault();
  }

  /** Ends the stroke, though the finger may stay down. */
  lift() {
    this.#stroke = undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // A second finger or a palm is ignored. A stylus is not, since its palm may have landed first.
    if (event.button !== 0 || (this.#stroke && event.pointerType === "touch")) return;
    this.element.setPointerCapture(event.pointerId);
    this.#stroke = { pointer: event.pointerId, colour: this.colour, width: this.width };
    this.#extend(this.#stroke, event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerId !== this.#stroke?.pointer) return;
    // One event a frame stands for all the moves since the last. Only HTTPS pages are given those.
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length > 0 ? moves : [event]) this.#extend(this.#stroke, move);
  }

  /** @param {Stroke} stroke @param {PointerEvent} event */
  async #extend(stroke, event) {
    const { colour, width, last } = stroke;
    const point = this.#pointAt(event);
    if (String(point) === String(last)) return;
    stroke.last = point;

    const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
    line.setAttribute("d", `M${last ?? point}L${point}`);
    line.setAttribute("stroke", COLOURS[colour].shade);
    line.setAttribute("stroke-width", String(WIDTHS[width].units));
    this.element.append(line);

    const piece = { colour, width, points: [point], continues: last !== undefined };
    const refusal = await this.#client.send({ type: "stroke", ...piece }, { merge });
    line.remove();
    if (refusal && stroke === this.#stroke) this.lift();
  }

  /** The nearest point of the paper. @param {PointerEvent} event @returns {Point} */
  #pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [
      Math.round(clamp((clientX - left) / width) * SIZE.width),
      Math.round(clamp((clientY - top) / height) * SIZE.height),
    ];
  }
}

/** @param {number} share */
const clamp = (share) => Math.min(Math.max(share, 0), 1);

/** Joins the next points of a stroke to those that wait. @param {Input} waiting @param {Input} next */
function merge(waiting, next) {
  if (waiting.type !== "stroke" || next.type !== "stroke" || !next.continues) return null;
  return { ...waiting, points: [...waiting.points, ...next.points] };
}
