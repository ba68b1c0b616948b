// Decodes a frame's tables of entities.

/** @import { BitReader } from "./bits.js" */
import { check } from "./bits.js";

const MOST_TABLES = 16;
const MOST_COLUMNS = 32;
const MOST_CELLS = 65_536;

/**
 * @typedef {{ ids: ArrayLike<number>, values: ArrayLike<number>, isRenumbered?: boolean }} Rows
 * @typedef {Rows & { slopes: number[], widths: number[] }} Table
 */

/** @param {BitReader} reader @param {number[]} nextIds @returns {Table[]} */
export function readWhole(reader, nextIds) {
  let room = MOST_CELLS;
  nextIds.length = reader.unsigned(MOST_TABLES);
  return Array.from(nextIds, (_, index) => {
    const widths = readWidths(reader, reader.unsigned(MOST_COLUMNS));
    const table = { ...emptyTable(widths), isRenumbered: true };
    nextIds[index] ??= 0;
    for (let rows = reader.unsigned(room / widths.length); rows > 0; rows--) {
      table.ids.push(nextIds[index]++);
      for (const width of widths) {
        table.values.push(reader.signed(width));
        table.slopes.push(reader.signed());
      }
    }
    room -= table.values.length;
    return table;
  });
}

/** @param {BitReader} reader @param {Table[]} tables @param {number[]} nextIds @returns {Table[]} */
export function readChanges(reader, tables, nextIds) {
  check(tables.length > 0);
  let room = MOST_CELLS;
  return tables.map((before, index) => {
    const table = readStayers(reader, before);
    const columns = table.widths.length;
    let rows = reader.unsigned((room - table.values.length) / columns);
    if (rows > 0 && reader.bits(1)) table.widths = readWidths(reader, columns);
    for (; rows > 0; rows--) {
      table.ids.push(nextIds[index]++);
      for (const width of table.widths) {
        table.values.push(reader.signed(width));
        table.slopes.push(0);
      }
    }
    room -= table.values.length;
    return table;
  });
}

/** The rows that are not gone, a frame on. @param {BitReader} reader @param {Table} before */
function readStayers(reader, before) {
  const table = emptyTable(before.widths);
  const { ids, values, slopes } = table;
  const columns = before.widths.length;
  const gone = new Set(namedRows(reader, before.ids.length));
  for (let row = 0; row < before.ids.length; row++) {
    if (gone.has(row)) continue;
    ids.push(before.ids[row]);
    for (let cell = row * columns; cell < (row + 1) * columns; cell++) {
      values.push(before.values[cell]);
      slopes.push(before.slopes[cell]);
    }
  }
  for (const row of namedRows(reader, ids.length)) {
    for (let cell = row * columns; cell < (row + 1) * columns; cell++) {
      slopes[cell] = (slopes[cell] + reader.signed()) | 0;
    }
  }
  for (let cell = 0; cell < values.length; cell++) values[cell] = (values[cell] + slopes[cell]) | 0;
  return table;
}

/** @param {BitReader} reader @param {number} rows */
function* namedRows(reader, rows) {
  for (let left = reader.unsigned(rows), next = 0; left > 0; left--) {
    next += reader.unsigned(rows - next - 1);
    yield next++;
  }
}

/** @param {BitReader} reader @param {number} columns */
function readWidths(reader, columns) {
  const widths = Array.from({ length: columns }, () => reader.bits(6));
  check(columns > 0 && widths.every((width) => width <= 32));
  return widths;
}

/** @param {number[]} widths @returns {Record<"ids" | "values" | "slopes" | "widths", number[]>} */
const emptyTable = (widths) => ({ ids: [], values: [], slopes: [], widths });
