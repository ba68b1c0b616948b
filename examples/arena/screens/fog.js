// The shape of what one fighter sees. It only shades the floor: what is hidden is never sent.

/** @import { Wall } from "../../types/generated/arena.js" */

const ROUND = Array.from({ length: 48 }, (_, step) => (step / 24 - 1) * Math.PI);
/** One ray stops at a corner, and another passes it by this angle. */
const GRAZE = 0.0005;

/**
 * @param {{ x: number, y: number }} eye
 * @param {number} range
 * @param {Wall[]} walls
 * @returns {number[]} a polygon's x and y by turns
 */
export function sightFrom(eye, range, walls) {
  const near = walls.filter((wall) => isWithin(wall, eye, range, range));
  const corners = near.flatMap(({ x, y, width, height }) =>
    [x, x + width].flatMap((across) =>
      [y, y + height].map((down) => Math.atan2(down - eye.y, across - eye.x)),
    ),
  );
  const angles = [...ROUND, ...corners.flatMap((angle) => [angle - GRAZE, angle + GRAZE])];
  const points = [];
  for (const angle of Float64Array.from(angles).sort()) {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    let reach = range;
    for (const wall of near) reach = Math.min(reach, distanceTo(wall, eye, dx, dy));
    points.push(eye.x + dx * reach, eye.y + dy * reach);
  }
  return points;
}

/**
 * Whether any of a box is so near a point on both axes.
 * @param {{ x: number, y: number, width?: number, height?: number }} box
 * @param {{ x: number, y: number }} point
 * @param {number} across
 * @param {number} down
 */
export function isWithin({ x, y, width = 0, height = 0 }, point, across, down) {
  const isBeside = x < point.x + across && x + width > point.x - across;
  return isBeside && y < point.y + down && y + height > point.y - down;
}

/** Along a ray. @param {Wall} wall @param {{ x: number, y: number }} from @param {number} dx @param {number} dy */
function distanceTo({ x, y, width, height }, from, dx, dy) {
  const left = (x - from.x) / dx;
  const right = (x + width - from.x) / dx;
  const top = (y - from.y) / dy;
  const bottom = (y + height - from.y) / dy;
  const enters = Math.max(Math.min(left, right), Math.min(top, bottom));
  const leaves = Math.min(Math.max(left, right), Math.max(top, bottom));
  return enters >= 0 && enters <= leaves ? enters : Infinity;
}
