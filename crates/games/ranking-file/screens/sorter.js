/** @import { Draft } from "./draft.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/notify.js";
import { play } from "../../ui/sound.js";

/** A finger that moves less than this has tapped. */
const TAP_PX = 8;

/**
 * @typedef {object} Grip
 * @property {number} item
 * @property {number} pointer
 * @property {number[]} order as it was when gripped
 * @property {number} startY from the top of the list, which may scroll
 * @property {number} pitch from one row to the next, in pixels
 * @property {number | null} offset null until it has moved more than a tap does
 */

/** How far below the top of its list a pointer is. @param {PointerEvent} event on a row */
function depthInList({ clientY, currentTarget }) {
  const list = /** @type {Element} */ (/** @type {Element} */ (currentTarget).closest("ol"));
  return clientY - list.getBoundingClientRect().top + list.scrollTop;
}

/** A list to put in order by dragging, by tapping two items to swap them, or with the arrow keys. */
export class Sorter {
  #draft;
  #redraw;
  /** @type {string[]} */
  #items = [];
  /** The first item of a swap. @type {number | null} */
  #picked = null;
  /** @type {Grip | null} */
  #grip = null;
  /** A drag may end in a click, which is no tap. */
  #hasDragged = false;

  /** @param {Draft} draft @param {() => void} redraw */
  constructor(draft, redraw) {
    this.#draft = draft;
    this.#redraw = redraw;
  }

  get isSwapping() {
    return this.#picked !== null;
  }

  letGo() {
    this.#picked = this.#grip = null;
  }

  /** @param {string[]} items */
  draw(items) {
    this.#items = items;
    const drag = this.#grip?.offset === null ? null : this.#grip;
    // An element that is moved loses its pointer, so during a drag the rows only slide.
    const rows = (drag ?? this.#draft).order.map((item, row) => {
      const index = this.#draft.order.indexOf(item);
      const isHeld = drag?.item === item;
      const slide = drag && (isHeld ? drag.offset : (index - row) * drag.pitch);
      const style = { translate: drag && `0 ${slide}px` };
      return h("li", { key: item, class: isHeld && "held", style }, this.#button(item, index));
    });
    const isWordy = items.some(({ length }) => length > 45);
    return h(
      "ol.sorter.plain",
      {
        class: [drag && "dragging", rows.length > 5 && "long", isWordy && "wordy"],
        "aria-label": "Your order",
      },
      rows,
    );
  }

  /** @param {number} item @param {number} index */
  #button(item, index) {
    const { isOpen } = this.#draft;
    const controls = {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#take(item, event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#pull(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#drop(event),
      onpointercancel: (/** @type {PointerEvent} */ event) => this.#drop(event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(item, event),
      onclick: (/** @type {MouseEvent} */ { detail }) =>
        (detail === 0 || !this.#hasDragged) && this.#pick(item),
      "aria-pressed": this.#picked === item,
      "aria-describedby": "sorter-help",
    };
    return h(
      "button",
      isOpen ? controls : { disabled: true },
      h("span.place.pop", { key: index }, index + 1),
      h("bdi.grow", null, this.#items[item]),
      h("span.grip", null, icon(isOpen ? (this.#picked === item ? "check" : "menu") : "lock")),
    );
  }

  /** @param {number} item @param {PointerEvent} event */
  #take(item, event) {
    if (!event.isPrimary || event.button !== 0) return;
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    const [first, second] = /** @type {HTMLElement[]} */ ([
      ...(button.closest("ol")?.children ?? []),
    ]);
    const [pitch, { order }] = [second.offsetTop - first.offsetTop, this.#draft];
    this.#grip = {
      item,
      pointer: event.pointerId,
      order,
      startY: depthInList(event),
      pitch,
      offset: null,
    };
    this.#hasDragged = false;
    button.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    const { item, order, pitch, startY } = grip;
    const travel = depthInList(event) - startY;
    if (grip.offset === null && Math.abs(travel) < TAP_PX) return;
    const from = order.indexOf(item);
    const to = Math.max(0, Math.min(order.length - 1, from + travel / pitch));
    grip.offset = (to - from) * pitch;
    this.#picked = null;
    this.#move(item, Math.round(to));
    this.#redraw();
    /** @type {HTMLElement} */ (event.currentTarget).scrollIntoView({ block: "nearest" });
  }

  /** @param {PointerEvent} event */
  #drop({ pointerId }) {
    const grip = this.#grip;
    if (grip?.pointer !== pointerId) return;
    this.#grip = null;
    this.#hasDragged = grip.offset !== null;
    this.#redraw();
  }

  /** @param {number} item @param {KeyboardEvent} event */
  #press(item, event) {
    const { order } = this.#draft;
    const index = order.indexOf(item);
    const last = order.length - 1;
    /** @type {Record<string, number | undefined>} */
    const targets = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: last, Escape: index };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.#picked = null;
    this.#move(item, Math.max(0, Math.min(last, target)));
    this.#redraw();
    announce(this.#describe(item));
  }

  /** @param {number} item */
  #pick(item) {
    const other = this.#picked;
    this.#picked = other === null ? item : null;
    if (other !== null && other !== item) {
      const swapped = (/** @type {number} */ one) =>
        one === item ? other : one === other ? item : one;
      this.#draft.change(this.#draft.order.map(swapped));
      announce(`${this.#describe(other)}. ${this.#describe(item)}`);
    }
    play("tap");
    this.#redraw();
  }

  /** @param {number} item @param {number} index */
  #move(item, index) {
    if (this.#draft.order[index] === item) return;
    const order = this.#draft.order.filter((other) => other !== item);
    order.splice(index, 0, item);
    this.#draft.change(order);
    play("tap");
  }

  /** @param {number} item */
  #describe(item) {
    return `${this.#items[item]} is number ${this.#draft.order.indexOf(item) + 1}`;
  }
}
