/** @import { FrameLayout, Timeline } from "../types/generated/protocol.js" */
import { FrameDecoder } from "../client/codec.js";
import { Frames } from "../client/frames.js";
import { Views } from "./views.js";

/** Enough frames before a moment to draw it. */
const FRAMES_BEHIND = 8;
/** A frame that comes later than this shows another moment. */
const LOOK_AHEAD_MS = 250;

/** Frames that keep match time, so that they stop and speed up with the replay. */
class ReplayedFrames extends Frames {
  time = 0;

  /** @param {number} [delay] */
  between(delay) {
    return super.between(delay, this.time);
  }
}

/** One viewer's timeline, unpacked so that any moment of it can be shown at once. */
export class Playback {
  frames = new ReplayedFrames();
  #layout;
  #views;
  /** Each of these starts with its time. */
  #patches;
  #events;
  #frames;
  /** How many of those `frames` has had, or gone past. */
  #given = 0;

  /** @param {Timeline} timeline @param {FrameLayout | null} layout */
  constructor({ views, events, frames }, layout) {
    const decoder = new FrameDecoder();
    this.#layout = layout ?? { world: [], seat: [] };
    this.#events = events;
    this.#frames = frames.map((hex) => decoder.decode(bytesOf(hex)).slice());
    this.#patches = views;
    this.#views = new Views(views.map(([, patch]) => patch));
  }

  get time() {
    return this.frames.time;
  }

  /** `null` until a latecomer has joined. */
  get view() {
    return this.#views.after(countBy(this.#patches, this.time));
  }

  /** When the first view came. */
  get startsAt() {
    return this.#patches[0]?.[0] ?? 0;
  }

  /**
   * Jumps to any time, and shows one frame. Screens draw a little behind the newest, and while the
   * replay is paused they would never catch up.
   * @param {number} time
   */
  seek(time) {
    const viewAt = this.#patches[countBy(this.#patches, time) - 1]?.[0] ?? 0;
    // A frame from before the view would lack whoever has just joined.
    const firstOfView = countBy(this.#frames, viewAt - 1) + 1;
    const isNear = this.#frames[firstOfView - 1]?.[0] <= time + LOOK_AHEAD_MS;
    const due = Math.max(countBy(this.#frames, time), isNear ? firstOfView : 0);
    this.frames.clear();
    this.#given = Math.max(due - 1, 0);
    this.#moveTo(time, due);
  }

  /** Plays on to a later time, and returns the events on the way. @param {number} time */
  advance(time) {
    const [from, to] = [this.time, time].map((at) => countBy(this.#events, at));
    this.#moveTo(time, Math.max(countBy(this.#frames, time), this.#given));
    return this.#events.slice(from, to).map(([, event]) => event);
  }

  /** @param {number} time @param {number} due how many frames should have been given by then */
  #moveTo(time, due) {
    for (const values of this.#frames.slice(Math.max(this.#given, due - FRAMES_BEHIND), due)) {
      this.frames.push(this.#layout, values, values[0]);
    }
    this.#given = due;
    this.frames.time = time;
  }
}

/** How many have come by `time`. @param {{ readonly 0: number }[] | Int32Array[]} sorted @param {number} time */
function countBy(sorted, time) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle][0] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {string} hex */
const bytesOf = (hex) =>
  new Uint8Array(hex.length / 2).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
