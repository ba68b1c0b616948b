/** @import { Layout } from "../client/frames.js" */
/** @import { Timeline } from "../types/generated/protocol.js" */
import { Frames } from "../client/frames.js";
import { Reel } from "./reel.js";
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
  #reel;
  /** How many of its frames `frames` has had, or gone past. */
  #given = 0;

  /** @param {Timeline} timeline @param {Layout | null} layout */
  constructor({ views, events, frames }, layout) {
    this.#layout = layout ?? { world: [], seat: [] };
    this.#events = events;
    this.#reel = new Reel(frames);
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
    const { times } = this.#reel;
    const viewAt = this.#patches[countBy(this.#patches, time) - 1]?.[0] ?? 0;
    // A frame from before the view would lack whoever has just joined.
    const firstOfView = countBy(times, viewAt - 1) + 1;
    const isNear = times[firstOfView - 1] <= time + LOOK_AHEAD_MS;
    const due = Math.max(countBy(times, time), isNear ? firstOfView : 0);
    this.frames.clear();
    this.#given = Math.max(due - 1, 0);
    this.#moveTo(time, due);
  }

  /** Plays on to a later time, and returns the events on the way. @param {number} time */
  advance(time) {
    const [from, to] = [this.time, time].map((at) => countBy(this.#events, at));
    this.#moveTo(time, Math.max(countBy(this.#reel.times, time), this.#given));
    return this.#events.slice(from, to).map(([, event]) => event);
  }

  /** @param {number} time @param {number} due how many frames should have been given by then */
  #moveTo(time, due) {
    for (let index = Math.max(this.#given, due - FRAMES_BEHIND); index < due; index++) {
      const { values, tables } = this.#reel.frame(index);
      this.frames.push(this.#layout, values, values[0], tables);
    }
    this.#given = due;
    this.frames.time = time;
  }
}

/** How many have come by `time`. @param {(number | [number, unknown])[]} sorted @param {number} time */
function countBy(sorted, time) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = sorted[middle];
    if ((Array.isArray(item) ? item[0] : item) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
