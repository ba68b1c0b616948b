import { h } from "./dom.js";
import { play } from "./sound.js";

const URGENT_SECONDS = 5;

/**
 * @typedef {object} Countdown
 * @property {() => number} now the clock that `endsAt` is in
 * @property {number} endsAt
 * @property {number} [total] the bar's full length in ms; by default, what was left when first drawn
 * @property {boolean} [bar] `false` for the number alone
 * @property {boolean} [ticks] whether the last seconds tick aloud
 */

/** The seconds left and a bar. It runs by itself while it is on the page. @param {Countdown} source */
export function countdown(source) {
  const bare = source.bar === false;
  return h("count-down", { role: "timer", class: bare && "bare", ".source": source });
}

class CountdownElement extends HTMLElement {
  /** @type {Countdown | undefined} */
  source;
  #frame = 0;
  #first = { endsAt: Number.NaN, left: 0 };

  connectedCallback() {
    this.#draw();
  }

  disconnectedCallback() {
    cancelAnimationFrame(this.#frame);
  }

  #draw() {
    if (!this.source) return;
    const { now, endsAt, total, ticks } = this.source;
    const left = Math.max(0, endsAt - now());
    if (endsAt !== this.#first.endsAt) this.#first = { endsAt, left };
    const share = Math.min(1, left / (total || this.#first.left || 1)).toFixed(3);
    if (this.style.getPropertyValue("--left") !== share) this.style.setProperty("--left", share);
    const seconds = Math.ceil(left / 1000);
    if (this.textContent !== String(seconds)) {
      this.textContent = String(seconds);
      this.classList.toggle("urgent", seconds <= URGENT_SECONDS);
      if (ticks && seconds > 0 && seconds <= URGENT_SECONDS) play("tick");
    }
    this.#frame = requestAnimationFrame(() => this.#draw());
  }
}

customElements.define("count-down", CountdownElement);
