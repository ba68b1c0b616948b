/** @import { Surface } from "./surface.js" */
import { calm, INK } from "./surface.js";

const MOST = 200;
const SPARK_MS = 600;
const WORD_MS = 1100;

/** @typedef {{ x: number, y: number, color: string, age: number }} Mote */

/** Bursts and floating words. They are decoration: nothing may be told by them alone. */
export class Sparks {
  /** @type {(Mote & { vx: number, vy: number })[]} */
  #sparks = [];
  /** @type {(Mote & { text: string })[]} */
  #words = [];

  /**
   * @param {{ x: number, y: number }} at
   * @param {string[]} colors
   * @param {number} count
   * @param {number} reach how far the fastest gets
   */
  burst({ x, y }, colors, count, reach) {
    if (calm.matches) return;
    const fresh = Array.from({ length: count }, (_, index) => {
      const angle = Math.random() * 2 * Math.PI;
      const speed = (0.4 + Math.random() * 0.6) * reach;
      const color = colors[index % colors.length];
      return { x, y, color, age: 0, vx: Math.cos(angle) * speed, vy: Math.sin(angle) * speed };
    });
    this.#sparks = [...this.#sparks, ...fresh].slice(-MOST);
  }

  /** @param {{ x: number, y: number }} at @param {string} text @param {string} color */
  say({ x, y }, text, color) {
    this.#words = [...this.#words, { x, y, color, text, age: 0 }].slice(-MOST);
  }

  /** @param {Surface} surface @param {number} elapsedMs */
  draw(surface, elapsedMs) {
    for (const mote of [...this.#sparks, ...this.#words]) mote.age += elapsedMs;
    this.#sparks = this.#sparks.filter(({ age }) => age < SPARK_MS);
    this.#words = this.#words.filter(({ age }) => age < WORD_MS);
    for (const { x, y, vx, vy, color, age } of this.#sparks) {
      const left = 1 - age / SPARK_MS;
      const gone = 1 - left ** 3;
      const side = 7 * left;
      surface.pen.fillStyle = color;
      surface.pen.fillRect(x + vx * gone - side / 2, y + vy * gone - side / 2, side, side);
    }
    for (const { x, y, text, color, age } of this.#words) {
      const rise = calm.matches ? 30 : 20 + (30 * age) / WORD_MS;
      surface.upright(x, y, () => surface.write(text, 0, -rise, { size: 22, color, outline: INK }));
    }
  }
}
