/** @import { Frames } from "../client/frames.js" */
/** @import { AnyEntities, Frame } from "../types/screen.js" */

/**
 * Two frames, and how far along to draw.
 * @template [Entities=AnyEntities]
 * @typedef {{ from: Frame<Entities>, to: Frame<Entities>, mix: number }} Span
 */

/**
 * @template [Entities=AnyEntities]
 * @typedef {Record<"past" | "present" | "newest", Span<Entities>>} Spans
 */

/**
 * @template [Entities=AnyEntities]
 * @typedef {(frame: Frame<Entities>) => number | undefined} Reading
 */

/** Hides the step that a guess makes when the next frame corrects it. */
const SMOOTHING_MS = 30;
/** A longer move than this is a cut. */
const LONGEST_GLIDE = 80;
/** How long after a key is released the frames may still show it held. */
const BRAKING_MS = 250;

/**
 * Where to draw now: `past` has two frames to mix, and `present` runs on from the newest. `newest`
 * stands still on that frame, which alone may have a player who has only just joined.
 * @template Entities
 * @param {Frames<Entities>} frames
 * @param {boolean} isRunning false when no more frames are coming
 * @returns {Spans<Entities> | undefined}
 */
export function spans(frames, isRunning) {
  const past = frames.between();
  const present = frames.between(0);
  const newest = frames.newest;
  if (!past || !present || !newest) return undefined;
  const still = { from: newest, to: newest, mix: 1 };
  return { past, present: isRunning ? present : still, newest: still };
}

/**
 * One of the frames' values, mixed.
 * @template Entities
 * @param {Span<Entities>} span
 * @param {Reading<Entities>} read
 * @param {number} [lap] if the value wraps round at this, it goes the short way
 */
export function blend({ from, to, mix }, read, lap) {
  const end = read(to) ?? Number.NaN;
  return end + shortWay(end - (read(from) ?? end), lap) * (mix - 1);
}

/**
 * Moves `value` towards `target`, about two thirds of the way in `lagMs`.
 * @param {number} value NaN to start at the target
 * @param {number} target
 * @param {number} elapsedMs
 * @param {number} lagMs
 */
export function ease(value, target, elapsedMs, lagMs) {
  return Number.isNaN(value) ? target : target + (value - target) * Math.exp(-elapsedMs / lagMs);
}

/**
 * A value that answers the newest frame at once and yet moves smoothly, as one's own avatar must.
 * @template [Entities=AnyEntities]
 */
export class Follower {
  value = Number.NaN;
  #read;
  #lap;
  #brakedAt = Number.NEGATIVE_INFINITY;

  /** @param {Reading<Entities>} read @param {number} [lap] as for {@link blend} */
  constructor(read, lap) {
    this.#read = read;
    this.#lap = lap;
  }

  /** The player has let go, so guessing further would overshoot. */
  brake() {
    this.#brakedAt = performance.now();
  }

  /**
   * @param {Span<Entities>} present
   * @param {number} elapsedMs
   * @param {number} [most] a floor or wall that the guess must not pass
   */
  follow({ from, to, mix }, elapsedMs, most = Number.POSITIVE_INFINITY) {
    const braking = performance.now() - this.#brakedAt;
    if (braking < BRAKING_MS && mix > 1) mix = Math.max(1, mix - braking / (to.at - from.at));
    const target = Math.min(most, blend({ from, to, mix }, this.#read, this.#lap));
    const gap = shortWay(this.value - target, this.#lap);
    this.value =
      Math.abs(gap) < LONGEST_GLIDE ? ease(target + gap, target, elapsedMs, SMOOTHING_MS) : target;
    return this.value;
  }
}

/** @param {number} distance @param {number} [lap] */
export function shortWay(distance, lap) {
  return lap ? distance - Math.round(distance / lap) * lap : distance;
}
