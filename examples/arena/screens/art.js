// How each thing looks, in the map's units.

/** @import { Shown } from "../../action/entities.js" */
/** @import { Surface } from "../../action/surface.js" */
/** @import { Entities, View } from "../../types/generated/arena.js" */
import { INK } from "../../action/surface.js";
import { TEAMS } from "./teams.js";

/** @typedef {Shown<Entities["fighters"]>} Fighter */

export const COLORS = { outside: "#0b0620", dark: "#170d3a", lit: "#3b2a80", wall: "#a995ee" };
const HEALTH = "#4be3a0";
const BOOST = "#ffd43b";
const TILE = 120;
const HEAVY = 1;
const MINIMAP_PX = 84;

/** Lines on the floor, by which one sees oneself move. @param {Surface} surface @param {View} view */
export function drawTiles({ pen }, { width, height }) {
  pen.fillStyle = "#ffffff12";
  for (let x = TILE; x < width; x += TILE) pen.fillRect(x - 1, 0, 2, height);
  for (let y = TILE; y < height; y += TILE) pen.fillRect(0, y - 1, width, 2);
}

/** @param {Surface} surface @param {Shown<Entities["pickups"]>} pickup @param {number} radius */
export function drawPickup(surface, { x, y, isBoost, appeared }, radius) {
  const size = radius * appeared;
  const arm = size * 0.55;
  surface.disc(x, y, size, isBoost ? BOOST : HEALTH);
  if (isBoost) {
    const bolt = [0.4, -1.3, -0.9, 0.25, -0.1, 0.25, -0.4, 1.3, 0.9, -0.25, 0.1, -0.25];
    const points = bolt.map((part, index) => (index % 2 ? y : x) + part * arm);
    return surface.polygon(points, INK);
  }
  surface.line([x - arm, y, x + arm, y], INK, size * 0.3);
  surface.line([x, y - arm, x, y + arm], INK, size * 0.3);
}

/** @param {Surface} surface @param {Shown<Entities["fallen"]>} fallen @param {View} view */
export function drawFallen(surface, { x, y, seat }, { players, fighterRadius }) {
  const arm = fighterRadius * 0.6;
  const color = `${TEAMS[players[seat].team].color}99`;
  surface.line([x - arm, y - arm, x + arm, y + arm], color, 5);
  surface.line([x - arm, y + arm, x + arm, y - arm], color, 5);
}

/**
 * A scout is round, and a heavy is square.
 * @param {Surface} surface
 * @param {Fighter} fighter
 * @param {View} view
 * @param {{ radius: number, isOwn: boolean, isHit: boolean }} look
 */
export function drawFighter(surface, fighter, view, { radius, isOwn, isHit }) {
  const { pen } = surface;
  const { color, light } = TEAMS[fighter.team];
  const isHeavy = view.players[fighter.seat].role === HEAVY;
  const body = (/** @type {number} */ half, /** @type {string} */ fill) => {
    const box = { x: -half, y: -half, width: 2 * half, height: 2 * half };
    surface.box(box, fill, isHeavy ? half * 0.35 : half);
  };
  pen.save();
  pen.globalAlpha = fighter.appeared;
  pen.translate(fighter.x, fighter.y);
  pen.rotate(Math.atan2(fighter.aimY, fighter.aimX));
  pen.scale(radius / 16, radius / 16);
  if (isOwn) surface.line([36, 0, 110, 0], "#ffffff40", 2);
  if (fighter.isShielded) surface.disc(0, 0, 27, "#ffffff40");
  body(17.5, isOwn ? "#fff" : INK);
  body(14, isHit ? "#fff" : color);
  surface.line([2, 0, 24, 0], INK, 11);
  surface.line([2, 0, 24, 0], fighter.isBoosted ? BOOST : light, 6);
  if (fighter.isBoosted) surface.ring(0, 0, 23, { color: BOOST, width: 3, dash: [4, 8] });
  pen.restore();
}

/** @param {Surface} surface @param {Fighter} fighter @param {View} view */
export function drawHealth(surface, { x, y, seat, health }, view) {
  const share = health / view.builds[view.players[seat].role].health;
  const bar = { x: x - 20, y: y - view.fighterRadius - 17, width: 40, height: 6 };
  surface.box(bar, INK);
  surface.box({ ...bar, width: bar.width * share }, share > 0.4 ? HEALTH : BOOST);
}

/** @param {Surface} surface @param {Fighter} fighter @param {View} view @param {number} size */
export function drawName(surface, { x, y, seat, team }, view, size) {
  const style = { size, color: TEAMS[team].light, outline: INK, maxWidth: 9 * size };
  surface.write(view.players[seat].name, x, y - view.fighterRadius - 17 - size * 0.65, style);
}

/**
 * The whole map in the top right corner, in the screen's units.
 * @param {Surface} surface
 * @param {View} view
 * @param {Fighter[]} fighters
 * @param {{ x: number, y: number }} own
 */
export function drawMinimap(surface, view, fighters, own) {
  const { pen } = surface;
  const pixel = 1 / surface.unit;
  const width = Math.max(MINIMAP_PX * pixel, 140);
  const scale = width / view.width;
  pen.save();
  pen.translate(surface.size.width - width - 6 * pixel, 6 * pixel);
  surface.box({ x: 0, y: 0, width, height: view.height * scale }, `${COLORS.outside}cc`, 4 * pixel);
  pen.strokeStyle = COLORS.wall;
  pen.lineWidth = pixel;
  pen.stroke();
  for (const { x, y, team } of fighters) {
    surface.disc(x * scale, y * scale, width / 55, TEAMS[team].color);
  }
  surface.ring(own.x * scale, own.y * scale, width / 24, { color: "#fff", width: 1.5 * pixel });
  pen.restore();
}
