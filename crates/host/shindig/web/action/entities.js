/** @import { Row } from "../types/screen.js" */
/** @import { Span } from "./motion.js" */
import { shortWay } from "./motion.js";

/**
 * A row as it is to be drawn. `appeared` rises from 0 to 1 as it comes into view. Once it `isGone`
 * from the frames, that falls to 0 again.
 * @template Fields
 * @typedef {Row<Fields> & { appeared: number, isGone: boolean }} Shown
 */

/**
 * One table's entities at a moment between two frames. Floats are blended, and other fields are the
 * later frame's. Something that is in only one of the two stands where it was seen.
 * @template Entities
 * @template {keyof Entities & string} Name
 * @param {Span<Entities> | undefined} span
 * @param {Name} name
 * @param {{ [Field in keyof Entities[Name]]?: number }} [laps] fields that wrap round, as angles
 * do, each with its whole turn. They go the short way, and are blended even if they are not floats.
 * @returns {Shown<Entities[Name]>[]} the oldest first
 */
export function entitiesAt(span, name, laps = {}) {
  if (!span) return [];
  const { from, to, mix } = span;
  const table = to.tables[name];
  if (!table) throw new TypeError(`The game has no table of entities named "${name}".`);
  /** @type {Record<string, any>[]} */
  const after = to.entities[name];
  // Nothing says which row was which, so fading would blink them all.
  /** @type {Record<string, any>[]} */
  const before = table.isRenumbered ? after : from.entities[name];
  const blended = table.fields
    .map(({ name, kind }) => ({ name, kind, lap: Reflect.get(laps, name) }))
    .filter(({ kind, lap }) => kind === "float" || lap);

  /** @type {any[]} */
  const shown = [];
  // Both lists are in order of id, and newcomers have the highest.
  let next = 0;
  for (const was of before) {
    if (after[next]?.id !== was.id) {
      if (mix < 1) shown.push({ appeared: 1 - mix, isGone: true, ...was });
      continue;
    }
    const row = { appeared: 1, isGone: false, ...after[next++] };
    blendRow(row, was, blended, mix);
    shown.push(row);
  }
  for (const row of after.slice(next)) {
    shown.push({ appeared: Math.min(mix, 1), isGone: false, ...row });
  }
  return shown;
}

/**
 * @param {Record<string, any>} row
 * @param {Record<string, any>} was
 * @param {{ name: string, lap?: number }[]} fields
 * @param {number} mix
 */
function blendRow(row, was, fields, mix) {
  for (const { name, lap } of fields) row[name] += shortWay(row[name] - was[name], lap) * (mix - 1);
}
