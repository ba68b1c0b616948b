/** @import { EntityLayout, Field, FrameLayout, Listing } from "../types/generated/protocol.js" */
/** @import { AnyEntities, Frame } from "../types/screen.js" */
/** @import { Rows } from "./tables.js" */

/** @typedef {FrameLayout & { entities?: EntityLayout[] }} Layout */

/** A frame and a half at 15 a second, so that the next one has nearly always come. */
const DELAY_MS = 100;
/** A longer gap between two frames is a cut, not a movement. */
const CUT_MS = 250;
const KEPT = 12;

/** @param {Pick<Listing, "frame" | "entities">} [game] @returns {Layout | null} */
export const layoutOf = (game) => (game?.frame ? { ...game.frame, entities: game.entities } : null);

/**
 * The last few frames of a match, and where drawing has got to among them.
 * @template [Entities=AnyEntities]
 */
export class Frames {
  /** @type {Frame<Entities>[]} */
  #frames = [];
  /** The page's time less match time, for a frame that arrives without being held up. */
  #lag = 0;

  /**
   * @param {Layout} layout
   * @param {ArrayLike<number>} values the time, then the quantised values
   * @param {number} now
   * @param {Rows[]} tables
   */
  push(layout, values, now = performance.now(), tables = []) {
    let next = 1;
    /** @param {Field[]} fields */
    const row = (fields) =>
      Object.fromEntries(fields.map(({ name, scale }) => [name, values[next++] / scale]));
    /** @type {Frame<any>} */
    const frame = { at: values[0], world: row(layout.world), seats: [], entities: {}, tables: {} };
    while (layout.seat.length > 0 && next < values.length) frame.seats.push(row(layout.seat));
    for (const [index, { name, fields }] of (layout.entities ?? []).entries()) {
      frame.entities[name] = tables[index] ? nameRows(fields, tables[index]) : [];
      frame.tables[name] = { fields, isRenumbered: tables[index]?.isRenumbered ?? false };
    }

    const lag = now - frame.at;
    const gap = frame.at - (this.newest?.at ?? Number.NEGATIVE_INFINITY);
    if (gap < 0 || gap > CUT_MS || lag - this.#lag > CUT_MS * 2) this.clear();
    this.#lag = this.newest ? Math.min(lag, this.#lag + (lag - this.#lag) * 0.05) : lag;
    this.#frames.push(frame);
    if (this.#frames.length > KEPT) this.#frames.shift();
  }

  clear() {
    this.#frames = [];
  }

  /** @returns {Frame<Entities> | undefined} */
  get newest() {
    return this.#frames.at(-1);
  }

  /**
   * The match time that the newest frames have reached by now, short of the next frame. The server
   * is never behind it, so an input that names it is not kept waiting.
   * @returns {number | undefined}
   */
  matchTime(now = performance.now()) {
    const [previous, newest] = this.#frames.slice(-2);
    if (!newest) return undefined;
    const nextFrame = newest.at + (newest.at - previous.at);
    return Math.max(0, Math.floor(Math.min(now - this.#lag, nextFrame - 1)));
  }

  /**
   * The two frames to draw between. `mix` runs from 0 at `from` to 1 at `to`. With a `delay` of 0,
   * as for one's own avatar, it goes past 1 to carry the newest movement on, but never past 2.
   * @param {number} [delay] how far behind the newest frame to draw
   * @param {number} [now]
   * @returns {{ from: Frame<Entities>, to: Frame<Entities>, mix: number } | undefined}
   */
  between(delay = DELAY_MS, now = performance.now()) {
    const at = now - this.#lag - delay;
    const to = this.#frames.find((frame) => frame.at >= at) ?? this.newest;
    if (!to) return undefined;
    const from = this.#frames[this.#frames.indexOf(to) - 1] ?? to;
    const mix = to.at > from.at ? (at - from.at) / (to.at - from.at) : 1;
    // Frames have stopped, so things are where they were last seen.
    const hasStopped = at - to.at > CUT_MS;
    return { from, to, mix: Math.min(mix, delay > 0 || hasStopped ? 1 : 2) };
  }
}

/** @param {EntityLayout["fields"]} fields @param {Rows} rows */
function nameRows(fields, { ids, values }) {
  let next = 0;
  return Array.from(ids, (id) => {
    /** @type {Record<string, number | boolean>} */
    const row = { id };
    for (const { name, scale, kind } of fields) {
      row[name] = kind === "flag" ? values[next++] !== 0 : values[next++] / scale;
    }
    return row;
  });
}
