// The parts of a level that stay where they are.

/** @import { Surface } from "../../action/surface.js" */
/** @import { Level, View } from "../../types/generated/pixel-pushers.js" */
import { INK } from "../../action/surface.js";
import { FIELD, WAYPOINT_RADIUS } from "./sizes.js";

const TILE = 40;
const CHECK = 10;

const THEMES = {
  easy: { floor: "#0f3550", tile: "#123d5b", wall: "#2487b8", rim: "#9beaff" },
  medium: { floor: "#22185a", tile: "#291e68", wall: "#7150d0", rim: "#dcc8ff" },
  hard: { floor: "#3a1238", tile: "#451743", wall: "#c2504f", rim: "#ffc9a8" },
};

/** What the ball must reach next. @param {View} view */
export function nextTarget({ layout: { waypoints, goalZone }, waypointsReached }) {
  const { x, y, width, height } = goalZone;
  return waypoints[waypointsReached] ?? { x: x + width / 2, y: y + height / 2 };
}

/**
 * The floor, the goal and the waypoints.
 * @param {Surface} surface
 * @param {View} view
 * @param {number} pulse from 0 to 1, over and over
 */
export function drawGround(surface, { layout, waypointsReached }, pulse) {
  const { floor, tile } = THEMES[layout.difficulty];
  surface.box({ x: 0, y: 0, ...FIELD }, floor);
  chequer(surface, { x: 0, y: 0, ...FIELD }, TILE, tile);
  drawGoal(surface, layout.goalZone, waypointsReached === layout.waypoints.length);
  for (const [index, { x, y }] of layout.waypoints.entries()) {
    surface.upright(x, y, () => {
      if (index < waypointsReached) drawDone(surface);
      else if (index === waypointsReached) drawNext(surface, index + 1, pulse);
      else drawLater(surface, index + 1);
    });
  }
}

/** @param {Surface} surface @param {Level} level */
export function drawWalls(surface, { walls, difficulty }) {
  const { pen } = surface;
  const { wall, rim } = THEMES[difficulty];
  // One path hides the seams, and its rim makes the thinnest wall visible.
  pen.beginPath();
  for (const { x, y, width, height } of walls) pen.rect(x, y, width, height);
  pen.strokeStyle = rim;
  pen.lineWidth = 4;
  pen.fillStyle = wall;
  pen.stroke();
  pen.fill();
}

/** @param {Surface} surface @param {Level["goalZone"]} zone @param {boolean} isOpen */
function drawGoal(surface, zone, isOpen) {
  surface.box(zone, isOpen ? "#4be3a0" : "#0006");
  chequer(surface, zone, CHECK, isOpen ? "#fff" : "#ffffff26");
  surface.upright(zone.x + zone.width / 2, zone.y + zone.height / 2, () => {
    surface.write("GOAL", 0, isOpen ? 1 : 14, { size: 18, color: "#fff", outline: INK });
    if (isOpen) return;
    surface.ring(0, -16, 5.5, { color: "#fff", width: 3 });
    surface.box({ x: -9, y: -15, width: 18, height: 14 }, "#fff", 3);
    surface.disc(0, -8, 2.5, INK);
  });
}

/** @param {Surface} surface @param {number} number @param {number} pulse */
function drawNext(surface, number, pulse) {
  surface.disc(0, 0, WAYPOINT_RADIUS, "#ffd43b40");
  surface.ring(0, 0, WAYPOINT_RADIUS, { color: "#ffd43b", width: 4 });
  const ripple = { color: `rgb(255 212 59 / ${0.6 * (1 - pulse)})`, width: 2 };
  surface.ring(0, 0, WAYPOINT_RADIUS + 14 * pulse, ripple);
  surface.write(String(number), 0, 2, { size: 30, color: "#ffd43b", outline: INK });
}

/** @param {Surface} surface @param {number} number */
function drawLater(surface, number) {
  surface.ring(0, 0, WAYPOINT_RADIUS, { color: "#fff8", width: 2, dash: [4, 7.8] });
  surface.write(String(number), 0, 1, { size: 20, color: "#fffb" });
}

/** @param {Surface} surface */
function drawDone(surface) {
  surface.disc(0, 0, 16, "#4be3a030");
  surface.line([-8, 0, -2, 6, 8, -6], "#4be3a0", 4);
}

/** @param {Surface} surface @param {Level["goalZone"]} area @param {number} side @param {string} color */
function chequer({ pen }, { x, y, width, height }, side, color) {
  const right = Math.min(x + width, FIELD.width);
  const bottom = Math.min(y + height, FIELD.height);
  pen.fillStyle = color;
  for (let top = Math.max(y, 0), row = 0; top < bottom; top += side, row++) {
    for (let left = Math.max(x, 0) + (row % 2) * side; left < right; left += 2 * side) {
      pen.fillRect(left, top, Math.min(side, right - left), Math.min(side, bottom - top));
    }
  }
}
