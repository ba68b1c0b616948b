// Writes frames bit by bit, as the protocol describes them.

const zigzag = (value) => (value < 0 ? -2 * value - 1 : 2 * value);

export function unsigned(value) {
  const code = (value + 1).toString(2);
  return "0".repeat(code.length - 1) + code;
}

export const signed = (value) => unsigned(zigzag(value));

/** A cell of a column that is 12 bits wide. */
export const cell = (value) => zigzag(value).toString(2).padStart(12, "0");

export const width = (bits) => bits.toString(2).padStart(6, "0");

/** The start of a key frame, from its time and values. */
export const key = (values) => ["1", signed(values.length), values.map((it) => [signed(it), "1"])];

/** One whole table, whose rows are at rest. */
export const whole = (columns, rows) => [
  unsigned(columns),
  width(12).repeat(columns),
  unsigned(rows.length),
  rows.flat().map((value) => [cell(value), "1"]),
];

/** Joins strings of bits, however they are nested. */
export function pack(...bits) {
  const bytes =
    bits
      .flat(Infinity)
      .join("")
      .match(/.{1,8}/g) ?? [];
  return Buffer.from(bytes.map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2)));
}
