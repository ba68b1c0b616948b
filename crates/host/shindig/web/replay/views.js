import { applyPatch } from "../client/patch.js";

/**
 * One view in this many is kept. Each has its own copy of any list that changed, so keeping them
 * all would take the square of a growing list's length.
 */
const KEPT_EVERY = 100;

/** The views that a run of patches leads to, in any order. */
export class Views {
  #patches;
  /** @type {unknown[]} */
  #kept = [null];
  /** @type {unknown} */
  #view = null;
  #applied = 0;

  /** @param {unknown[]} patches */
  constructor(patches) {
    this.#patches = patches;
  }

  /** The view after this many patches. Asked for twice running, it is the same object. @param {number} count */
  after(count) {
    const nearest = Math.min(Math.floor(count / KEPT_EVERY), this.#kept.length - 1);
    if (this.#applied > count || this.#applied < nearest * KEPT_EVERY) {
      this.#applied = nearest * KEPT_EVERY;
      this.#view = this.#kept[nearest];
    }
    while (this.#applied < count) {
      this.#view = applyPatch(this.#view, this.#patches[this.#applied++]);
      if (this.#applied === this.#kept.length * KEPT_EVERY) this.#kept.push(this.#view);
    }
    return this.#view;
  }
}
