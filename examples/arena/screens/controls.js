// Keys, a mouse and two thumbs, as one heading.

/** @import { Direction } from "../../action/keys.js" */
/** @import { Heading } from "../../types/generated/arena.js" */
/** @import { Point } from "./scene.js" */
import { watchArrows, watchKeys } from "../../action/keys.js";
import { joystick } from "../../action/touch.js";
import { el } from "../../ui/dom.js";

/** The length of an aim in a heading. */
const AIM = 20;
/** A mouse reports far more often than the game looks, and each heading is a line of the journal. */
const MOUSE_MS = 66;
const GUN_KEYS = ["KeyI", "KeyJ", "KeyK", "KeyL", "Space"];

export class Controls {
  /** @type {Heading} */
  #heading = { dx: 0, dy: 0, aimX: 0, aimY: 0, fire: false };
  #onChange;
  /** Until something else aims it, the gun points the way that its owner runs. */
  #isAimed = false;
  #hasRun = false;
  #hasFired = false;

  /**
   * @param {HTMLElement} field
   * @param {{ offset: Point }} scene where the fighter is, from the field's middle
   * @param {AbortSignal} signal
   * @param {(heading: Heading) => void} onChange
   */
  constructor(field, scene, signal, onChange) {
    this.#onChange = onChange;
    const [left, right] = ["Move", "Fire"].map((name) =>
      field.appendChild(el(".thumb.action-for-touch", { "data-thumb": name })),
    );
    joystick(left, (way) => this.#run(way), 8);
    joystick(right, (way) => this.#shoot(way, false), 64);
    watchArrows((way) => this.#run(way), signal);
    watchKeys(GUN_KEYS, (held) => this.#pressGunKeys(held), signal);
    this.#watchMouse(field, scene, signal);
    // A stand-in bot may have left the fighter running.
    this.#change({});
  }

  /** Whether the player needs no more telling how to play. */
  get isLearnt() {
    return this.#hasRun && this.#hasFired;
  }

  /** @param {Direction} way */
  #run(way) {
    const course = { dx: Math.sign(way.x), dy: Math.sign(way.y) };
    this.#change(this.#isAimed ? course : { ...course, ...aimAlong(way) });
  }

  /** Fires the given way, if there is one. @param {Direction} way @param {boolean} isTriggerHeld */
  #shoot(way, isTriggerHeld) {
    this.#isAimed = way.x !== 0 || way.y !== 0;
    this.#change({ ...aimAlong(way), fire: this.#isAimed || isTriggerHeld });
  }

  /** @param {string[]} held */
  #pressGunKeys(held) {
    const [up, left, down, right, space] = GUN_KEYS.map((code) => Number(held.includes(code)));
    const way = { x: right - left, y: down - up };
    // Space leaves the aim to the mouse, if that has it.
    if (held.some((code) => code !== "Space")) this.#shoot(way, space > 0);
    else this.#change({ fire: space > 0 });
  }

  /** @param {HTMLElement} field @param {{ offset: Point }} scene @param {AbortSignal} signal */
  #watchMouse(field, scene, signal) {
    let aim = {};
    let isWaiting = false;
    const sendAim = () => {
      isWaiting = false;
      if (!signal.aborted) this.#change(aim);
    };
    const point = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType !== "mouse") return;
      // On a laptop with a touch screen, the joysticks would take it for a finger.
      event.stopPropagation();
      const { x, y, width, height } = field.getBoundingClientRect();
      const gun = { x: x + width / 2 + scene.offset.x, y: y + height / 2 + scene.offset.y };
      aim = aimAlong({ x: event.clientX - gun.x, y: event.clientY - gun.y });
      this.#isAimed = true;
      if (event.type === "pointermove") {
        if (!isWaiting) setTimeout(sendAim, MOUSE_MS);
        isWaiting = true;
        return;
      }
      const fire = event.type === "pointerdown";
      if (fire) field.setPointerCapture(event.pointerId);
      this.#change({ ...aim, fire });
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
      field.addEventListener(type, point, { capture: true });
    }
    field.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {Partial<Heading>} changes */
  #change(changes) {
    this.#heading = { ...this.#heading, ...changes };
    this.#hasRun ||= this.#heading.dx !== 0 || this.#heading.dy !== 0;
    this.#hasFired ||= this.#heading.fire;
    this.#onChange(this.#heading);
  }
}

/** With no direction, the aim stays as it was. @param {Direction} way */
function aimAlong({ x, y }) {
  const length = Math.hypot(x, y);
  if (length === 0) return {};
  return { aimX: Math.round((AIM * x) / length), aimY: Math.round((AIM * y) / length) };
}
