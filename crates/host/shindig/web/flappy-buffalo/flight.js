// One run: the course that a seed gives, and the buffalo's way through it, a tick at a time.

/** Change it with anything in this file that changes scores, and a new board begins. */
export const RULES_VERSION = "1";
export const TICK_MS = 1000 / 60;
export const GROUND = 570;
export const PILLAR_WIDTH = 64;

/** Smaller than the picture, so that a near miss is a miss. */
const RADIUS = 15;
const REACH = 36;
const GRAVITY = 0.38;
const FLAP = -6.9;
const FASTEST_FALL = 10;
const FIRST_GATE = 430;
const SPACING = 240;
/** The course is as hard as it gets from this gate on. */
const HARDEST_GATE = 30;
/** Wider than any screen. */
const HORIZON = 2400;

/**
 * @typedef {{ x: number, top: number, bottom: number, isPassed: boolean }} Gate
 * @typedef {{ id: string, kind: "sun" | "snowflake", basePoints: 1 | 3, x: number, y: number }} Item
 * @typedef {{ type: "gate" | "crash" } | { type: "pickup", item: Item, points: number }} Happening
 */

export class Flight {
  x = 0;
  y = 290;
  fall = 0;
  ticks = 0;
  score = 0;
  isOver = false;
  /** @type {Gate[]} */
  gates = [];
  /** @type {Item[]} */
  items = [];
  #laid = 0;
  #middle = 290;
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.seed = seed;
    this.#state = seed;
    this.#layCourse();
  }

  flap() {
    if (!this.isOver) this.fall = FLAP;
  }

  /** @param {number} multiplier what pickups are worth in this tick @returns {Happening[]} */
  tick(multiplier) {
    this.fall = Math.min(this.fall + GRAVITY, FASTEST_FALL);
    this.y = Math.min(Math.max(this.y + this.fall, RADIUS), GROUND - RADIUS);
    if (this.isOver) return [];
    this.ticks += 1;
    this.x += ramp(this.x / SPACING, 2.4, 3.2);
    this.#layCourse();

    /** @type {Happening[]} */
    const happenings = [];
    for (const item of this.items.filter(({ x, y }) => this.#isWithin(REACH, x, y))) {
      this.items.splice(this.items.indexOf(item), 1);
      const points = item.basePoints * multiplier;
      this.score += points;
      happenings.push({ type: "pickup", item, points });
    }
    for (const gate of this.gates.filter(({ x, isPassed }) => !isPassed && x < this.x)) {
      gate.isPassed = true;
      this.score += 1;
      happenings.push({ type: "gate" });
    }
    this.isOver = this.y >= GROUND - RADIUS || this.gates.some((gate) => this.#hits(gate));
    if (this.isOver) happenings.push({ type: "crash" });
    return happenings;
  }

  /** @param {Gate} gate */
  #hits({ x, top, bottom }) {
    const nearest = Math.min(Math.max(this.x, x - PILLAR_WIDTH / 2), x + PILLAR_WIDTH / 2);
    const edges = [Math.min(this.y, top), Math.max(this.y, bottom)];
    return edges.some((y) => this.#isWithin(RADIUS, nearest, y));
  }

  /** @param {number} distance @param {number} x @param {number} y */
  #isWithin(distance, x, y) {
    return (x - this.x) ** 2 + (y - this.y) ** 2 < distance ** 2;
  }

  #layCourse() {
    while (FIRST_GATE + this.#laid * SPACING < this.x + HORIZON) {
      this.#layGate(this.#laid++);
      this.gates = this.gates.filter(({ x }) => x > this.x - HORIZON);
      this.items = this.items.filter(({ x }) => x > this.x - HORIZON);
    }
  }

  /** Suns lie on the easy line to a gate. A snowflake asks for a detour. @param {number} number */
  #layGate(number) {
    const x = FIRST_GATE + number * SPACING;
    const before = this.#middle;
    const swing = ramp(number, 60, 150);
    const highest = Math.max(before - swing, 170);
    const lowest = Math.min(before + swing, 430);
    const middle = highest + this.#random() * (lowest - highest);
    const half = ramp(number, 105, 72);
    this.#middle = middle;
    this.gates.push({ x, top: middle - half, bottom: middle + half, isPassed: false });

    const between = { x: x - SPACING / 2, y: (before + middle) / 2 };
    if (number > 0 && this.#random() < 0.45) {
      const y = between.y + (this.#random() < 0.5 ? -80 : 80);
      this.items.push({
        ...between,
        y,
        id: `snowflake-${number}`,
        kind: "snowflake",
        basePoints: 3,
      });
    } else {
      this.items.push({ ...between, id: `sun-${number}`, kind: "sun", basePoints: 1 });
    }
  }

  /** From 0 up to 1. */
  #random() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }
}

/** @param {number} gate @param {number} easy @param {number} hard */
const ramp = (gate, easy, hard) => easy + (hard - easy) * Math.min(gate / HARDEST_GATE, 1);
