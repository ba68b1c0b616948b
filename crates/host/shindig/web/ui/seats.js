// The characters, and which of them sits in each seat of the match on show.

import { h } from "./dom.js";

const INK = "#1b1038";

/** The first sixteen: name, colour and outline in a 24 × 24 box. Dark text is legible on every colour. */
const LOOKS = [
  ["circle", "#ff6b8b", "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0Z"],
  ["square", "#4cc9ff", "M6 3h12q3 0 3 3v12q0 3-3 3H6q-3 0-3-3V6q0-3 3-3Z"],
  ["triangle", "#ffd43b", "M9.5 3q2.5-3.5 5 0L22.5 18q1.5 3.5-2.5 3.5H4Q0 21.5 1.5 18Z"],
  ["diamond", "#4be3a0", "M12 1l11 11-11 11L1 12Z"],
  ["star", "#ff9a3d", "M12 1l4 6 7 2-4.5 5.5.5 8-7-3-7 3 .5-8L1 9l7-2Z"],
  ["heart", "#c49bff", "M12 22C-6 11 3-3 12 5c9-8 18 6 0 17Z"],
  ["hexagon", "#b8f04a", "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12Z"],
  ["ghost", "#f4f0ff", "M3 22V11a9 9 0 0 1 18 0v11l-4.5-3-4.5 3-4.5-3Z"],
  ["cat", "#ff8ae2", "M3 2l6 4h6l6-4v12q0 8-9 8t-9-8Z"],
  ["drop", "#7f9dff", "M12 1c4 4 9 8 9 13 0 11.5-18 11.5-18 0 0-5 5-9 9-13Z"],
  ["crown", "#e0b070", "M2 3l6 4 4-5 4 5 6-4-1.5 18h-17Z"],
  ["flower", "#2fd6d0", "M6 6a6 5 0 0 1 12 0 5 6 0 0 1 0 12 6 5 0 0 1-12 0A5 6 0 0 1 6 6Z"],
  ["cross", "#ff7452", "M7 2h10v5h5v10h-5v5H7v-5H2V7h5Z"],
  ["shield", "#aab7cc", "M12 1.5 21.5 5c0 9-2 14-9.5 17.5C4.5 19 2.5 14 2.5 5Z"],
  ["mushroom", "#ffc9b3", "M1 15C1-2 23-2 23 15q0 2-6 2v5H7v-5q-6 0-6-2Z"],
  ["hourglass", "#6fc25a", "M2 2.5h20L18 12l4 9.5H2L6 12Z"],
];
/** What those colours are called. */
const COLOR_NAMES =
  "rose sky-blue yellow mint orange lilac lime white pink blue tan teal red grey peach green";
/** It is odd, so a shape wears every colour before it wears one again. */
const COLOR_STEP = 5;
const EYES = "M9.3 10.5v1.7M14.7 10.5v1.7";
const SMILE = "M10.3 15q1.7 1.5 3.4 0";
/** A stand-in wears a robot's head, with an aerial, over its face. */
const MASK = "M5.5 8h13v9.5h-13ZM12 8V3.5a2 2 0 1 1 .01 0Z";
const MASK_COLOR = "#dfe6f0";
const GRILLE = "M9 15.2h6";

/** @typedef {{ character?: number | null, standIn?: boolean }} Casting */

/** @type {Casting[]} */
let cast = [];
/** @type {Map<string, Path2D>} */
const paths = new Map();

/**
 * Says who is in each seat, for all that is drawn from now on. Whatever shows a match calls it.
 * A seat that is given no character has the one with its own number.
 * @param {Casting[]} seats
 * @returns {boolean} whether any seat now looks different
 */
export function setCast(seats) {
  const before = JSON.stringify(cast);
  cast = seats.map(({ character, standIn }) => ({ character, standIn }));
  return JSON.stringify(cast) !== before;
}

/** Each sixteen that follow have the same shapes in other colours. @param {number} character */
const colorIndex = (character) =>
  (character + COLOR_STEP * Math.floor(character / LOOKS.length)) % LOOKS.length;

/** @param {number} character */
function look(character) {
  const [shape, , outline] = LOOKS[character % LOOKS.length];
  return [shape, characterColor(character), outline];
}

/** @param {number} seat */
export const characterIn = (seat) => cast[seat]?.character ?? seat;

/** Whether a bot is playing a person's seat. @param {number} seat */
export const hasStandIn = (seat) => cast[seat]?.standIn ?? false;

/** The name of a character's shape, such as "star". @param {number} character */
export const characterShape = (character) => look(character)[0];

/** @param {number} character */
export const characterColor = (character) => LOOKS[colorIndex(character)][1];

/** Its colour and shape, such as "orange star", which no other has. @param {number} character */
export const characterName = (character) =>
  `${COLOR_NAMES.split(" ")[colorIndex(character)]} ${characterShape(character)}`;

/** A character, 1.5em across. Screen readers skip it. @param {number} character */
export function characterBadge(character, isStandIn = false) {
  const [shape, color, outline] = look(character);
  return h(
    "svg.badge",
    { viewBox: "0 0 24 24", "aria-hidden": true, "data-shape": shape },
    h("path", { d: outline, fill: color }),
    isStandIn && h("path.mask", { d: MASK, fill: MASK_COLOR }),
    h("path", { d: EYES, "stroke-width": 2.4 }),
    h("path", { d: isStandIn ? GRILLE : SMILE, fill: "none" }),
  );
}

/** A character with a name beside it. @param {number} character @param {string} name */
export function characterTag(character, name, isStandIn = false) {
  return h(
    "span.seat-tag",
    null,
    characterBadge(character, isStandIn),
    h("bdi", null, name),
    isStandIn && h("small.stand-in", null, "bot"),
  );
}

/** @param {number} seat */
export const seatShape = (seat) => characterShape(characterIn(seat));

/** @param {number} seat */
export const seatColor = (seat) => characterColor(characterIn(seat));

/** @param {number} seat */
export const seatBadge = (seat) => characterBadge(characterIn(seat), hasStandIn(seat));

/** @param {number} seat @param {string} name */
export const seatTag = (seat, name) => characterTag(characterIn(seat), name, hasStandIn(seat));

/**
 * Draws a seat's character on a canvas, centred on (x, y).
 * @param {CanvasRenderingContext2D} context
 * @param {number} seat
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function drawSeat(context, seat, x, y, radius) {
  const [, color, outline] = look(characterIn(seat));
  const paint = (/** @type {string} */ shape, /** @type {string} */ fill) => {
    context.fillStyle = fill;
    context.fill(path(shape));
    context.stroke(path(shape));
  };
  context.save();
  context.translate(x - radius, y - radius);
  context.scale(radius / 12, radius / 12);
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: INK, lineWidth: 1.3 });
  context.lineJoin = context.lineCap = "round";
  paint(outline, color);
  if (hasStandIn(seat)) paint(MASK, MASK_COLOR);
  context.stroke(path(hasStandIn(seat) ? GRILLE : SMILE));
  context.lineWidth = 2.4;
  context.stroke(path(EYES));
  context.restore();
}

/** @param {string} data */
function path(data) {
  const known = paths.get(data) ?? new Path2D(data);
  paths.set(data, known);
  return known;
}
