// Paints a flight: the foothills, the pillars, the pickups and the buffalo.

import { calm, Surface } from "../action/surface.js";
import { ART } from "./art.js";
import { GROUND, PILLAR_WIDTH } from "./flight.js";

/** @import { Flight, Gate } from "./flight.js" */

const INK = "#1b1038";
const DAY = { sky: ["#2f9bf0", "#c9f0ff"], far: "#8fa4e8", slab: "#b9c6f5", pines: "#2e9c7c" };
const SURGE = { sky: ["#ff5f9e", "#ffe066"], far: "#c56fc4", slab: "#f0a0cf", pines: "#7d4fb5" };
const WING = new Path2D("M0 0C-2-12-12-21-26-20q-1 6 4 8-3 4 2 7 0 6 8 6Q-5 4 0 0z");
const POPUP_MS = 700;

/** The field fills the window, and is at least as large as a small phone's. */
const unit = () => Math.min(innerWidth / 360, innerHeight / 640);
const size = {
  get width() {
    return innerWidth / unit();
  },
  get height() {
    return innerHeight / unit();
  },
};

/** @param {string} src */
const load = (src) => Object.assign(new Image(), { src });
const PICTURES = { buffalo: load(ART.buffalo), sun: load(ART.sun), snowflake: load(ART.snowflake) };

export class Scene {
  /** @type {{ text: string, x: number, y: number, at: number }[]} */
  #popups = [];
  #time = 0;
  #crashedAt = -Infinity;

  /** @param {(elapsedMs: number) => void} draw */
  constructor(draw) {
    const label = "A winged buffalo flies between sandstone pillars";
    this.surface = new Surface({ size, label, draw, signal: new AbortController().signal });
  }

  /** @param {string} text @param {{ x: number, y: number }} place */
  popUp(text, { x, y }) {
    this.#popups.push({ text, x, y, at: this.#time });
  }

  shake() {
    this.#crashedAt = this.#time;
  }

  /**
   * @param {number} elapsedMs
   * @param {Flight} flight
   * @param {{ x: number, y: number }} buffalo where it is between two ticks
   * @param {boolean} isSurging
   */
  paint(elapsedMs, flight, buffalo, isSurging) {
    const { pen } = this.surface;
    this.#time += elapsedMs;
    const left = buffalo.x - Math.min(size.width * 0.27, 320);
    const isVisible = (/** @type {{ x: number }} */ { x }) =>
      x > left - 60 && x < left + size.width + 60;
    const sway = calm.matches ? 0 : Math.sin(this.#time / 260);
    const jolt = calm.matches ? 0 : Math.max(0, 1 - (this.#time - this.#crashedAt) / 300);

    this.#backdrop(left, isSurging ? SURGE : DAY);
    pen.save();
    pen.translate(-left + jolt * 8 * Math.sin(this.#time / 12), 0);
    for (const gate of flight.gates.filter(isVisible)) this.#gate(gate);
    for (const { kind, x, y } of flight.items.filter(isVisible)) {
      if (isSurging) this.surface.disc(x, y, 28, "#fff7");
      this.#picture(PICTURES[kind], x, y, sway * 0.25, 40);
    }
    this.#ground(left);
    this.#buffalo(flight, buffalo.x, buffalo.y + (flight.ticks === 0 ? sway * 7 : 0));
    this.#popups = this.#popups.filter(({ at }) => this.#time < at + POPUP_MS);
    for (const { text, x, y, at } of this.#popups) {
      const age = (this.#time - at) / POPUP_MS;
      pen.globalAlpha = 1 - age ** 3;
      this.surface.ring(x, y, 18 + age * 40, { color: "#fff", width: 6 * (1 - age) });
      this.surface.write(text, x + age * 70, y - 45 - age * 40, {
        size: 28,
        color: "#ffd43b",
        outline: INK,
      });
    }
    pen.restore();
  }

  /** @param {number} left @param {typeof DAY} colors */
  #backdrop(left, { sky, far, slab, pines }) {
    const { surface } = this;
    const gradient = surface.pen.createLinearGradient(0, 0, 0, GROUND);
    for (const [stop, color] of sky.entries()) gradient.addColorStop(stop, color);
    surface.box({ x: 0, y: 0, width: size.width, height: size.height }, gradient);
    repeat(left * 0.08, 250, (x, vary) => {
      const y = 110 + vary * 190;
      surface.box({ x, y, width: 104, height: 28 }, "#fff", 14);
      surface.disc(x + 38, y + 2, 21, "#fff");
      surface.disc(x + 66, y + 6, 15, "#fff");
    });
    repeat(left * 0.15, 150, (x, vary) => {
      const peak = [x + 60, 330 + vary * 90];
      surface.polygon([x - 60, GROUND, ...peak, x + 280, GROUND], far);
      surface.polygon([x + 70, GROUND, ...peak, x + 280, GROUND], slab);
    });
    repeat(left * 0.4, 30, (x, vary) => {
      surface.polygon([x - 24, GROUND, x, GROUND - 40 - vary * 45, x + 24, GROUND], pines);
    });
  }

  /** @param {Gate} gate */
  #gate({ x, top, bottom }) {
    const edge = x - PILLAR_WIDTH / 2;
    for (const [y, height, end, away] of [
      [-20, top + 20, top, -1],
      [bottom, GROUND + 20 - bottom, bottom, 1],
    ]) {
      const pillar = { x: edge, y, width: PILLAR_WIDTH, height };
      this.surface.box(pillar, "#e2673f", 14);
      this.surface.box({ x: edge + 9, y: y + 10, width: 11, height: height - 20 }, "#f59062", 6);
      for (let depth = 34; depth < height - 20; depth += 46) {
        const crack = {
          x: edge + (depth % 4 ? 30 : 20),
          y: end + depth * away,
          width: 26,
          height: 5,
        };
        this.surface.box(crack, "#b84a30", 3);
      }
      this.surface.pen.beginPath();
      this.surface.pen.roundRect(edge, y, PILLAR_WIDTH, height, 14);
      Object.assign(this.surface.pen, { strokeStyle: INK, lineWidth: 3 }).stroke();
    }
  }

  /** @param {number} left */
  #ground(left) {
    const x = left - 20;
    const width = size.width + 40;
    this.surface.box({ x, y: GROUND, width, height: size.height }, "#f3cf8e");
    this.surface.box({ x, y: GROUND, width, height: 16 }, "#4be3a0");
    this.surface.box({ x, y: GROUND - 1.5, width, height: 3 }, INK);
    repeat(left, 28, (along, vary) => {
      this.surface.disc(left + along, GROUND + 16, 8, "#4be3a0");
      this.surface.disc(left + along + vary * 90, GROUND + 34 + vary * 32, 2.5, "#d6a45f");
    });
  }

  /** @param {Flight} flight @param {number} x @param {number} y */
  #buffalo({ fall, isOver, ticks }, x, y) {
    const { pen } = this.surface;
    const beat = ticks === 0 && !calm.matches ? Math.sin(this.#time / 110) * 0.5 : fall / 7;
    pen.save();
    pen.translate(x, y);
    pen.rotate(isOver ? Math.min(Math.PI, (this.#time - this.#crashedAt) / 120) : fall / 18);
    this.#picture(PICTURES.buffalo, -4, -2, 0, 66);
    pen.translate(-7, 1);
    pen.rotate(Math.min(beat, 0.6) - 0.3);
    pen.fillStyle = "#fff";
    pen.fill(WING);
    pen.strokeStyle = INK;
    pen.lineWidth = 2;
    pen.stroke(WING);
    pen.restore();
  }

  /**
   * @param {HTMLImageElement} image
   * @param {number} x @param {number} y @param {number} angle @param {number} width
   */
  #picture(image, x, y, angle, width) {
    if (image.naturalWidth === 0) return;
    const height = (width * image.naturalHeight) / image.naturalWidth;
    this.surface.upright(x, y, () => {
      this.surface.pen.rotate(angle);
      this.surface.pen.drawImage(image, -width / 2, -height / 2, width, height);
    });
  }
}

/**
 * Paints a thing every `step` across the screen. Each has its own lasting `vary`, from 0 to 1.
 * @param {number} scroll @param {number} step @param {(x: number, vary: number) => void} paint
 */
function repeat(scroll, step, paint) {
  for (
    let index = Math.floor((scroll - 300) / step);
    index * step < scroll + size.width + 60;
    index++
  ) {
    paint(index * step - scroll, Math.abs(Math.sin(index * 12.9) * 437) % 1);
  }
}
