// Pixel Pushers on plain objects, with Shindig's levels and constants. It corrects overlaps instead
// of sweeping, and keeps no log or journal, so it does somewhat less than the real game.
import { readFileSync } from "node:fs";
import {
  ATTRACTION_RADIUS,
  BALL_RADIUS,
  FIELD,
  PUSHER_RADIUS,
  WAYPOINT_RADIUS,
} from "../../../crates/games/pixel-pushers/screens/sizes.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box */
/** @typedef {{ walls: Box[], ballStart: Point, goalZone: Box, waypoints: Point[], playerStartPositions: Point[] }} Level */

/** @type {Level[]} */
const LEVELS = JSON.parse(
  readFileSync(new URL("../../../data/levels.json", import.meta.url), "utf8"),
);
const { width: WIDTH, height: HEIGHT } = FIELD;
const WALK = 3;
const TOP_SPEED = 8;
const PUSH = 0.8;
const FRICTION = 0.97;
const BOUNCE = 0.6;
const TICKS_PER_FLIP = 450;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

class Disc {
  /** @param {Point} at @param {number} radius */
  constructor({ x, y }, radius) {
    // Fractions from the start, or V8 would change the fields' layout at the first move.
    this.x = x + 0.25;
    this.y = y + 0.25;
    this.vx = 0.25;
    this.vy = 0.25;
    this.radius = radius;
    this.pushes = 0;
    this.cooldown = 0;
  }

  /** @param {number} dx @param {number} dy */
  steer(dx, dy) {
    const scale = WALK / (Math.sqrt(dx * dx + dy * dy) || 1);
    this.vx = dx * scale;
    this.vy = dy * scale;
  }

  /** @param {Box[]} walls @param {boolean} bounces */
  move(walls, bounces) {
    const { radius } = this;
    const x = this.x + this.vx;
    const y = this.y + this.vy;
    this.x = clamp(x, radius, WIDTH - radius);
    this.y = clamp(y, radius, HEIGHT - radius);
    if (bounces && this.x !== x) this.vx *= -BOUNCE;
    if (bounces && this.y !== y) this.vy *= -BOUNCE;
    for (const wall of walls) {
      const awayX = this.x - clamp(this.x, wall.x, wall.x + wall.width);
      const awayY = this.y - clamp(this.y, wall.y, wall.y + wall.height);
      const squared = awayX * awayX + awayY * awayY;
      if (squared >= radius * radius || squared === 0) continue;
      const outwards = radius / Math.sqrt(squared) - 1;
      this.x += awayX * outwards;
      this.y += awayY * outwards;
      if (!bounces) continue;
      const turn = (Math.min(0, this.vx * awayX + this.vy * awayY) / squared) * (1 + BOUNCE);
      this.vx -= awayX * turn;
      this.vy -= awayY * turn;
    }
  }
}

export class World {
  /** @param {number} number picks one of the easy levels, as a match's first is */
  constructor(number) {
    const easy = LEVELS.filter((level) => level.difficulty === "easy");
    this.level = easy[number % easy.length];
    this.ball = new Disc(this.level.ballStart, BALL_RADIUS);
    this.pushers = this.level.playerStartPositions.map((start) => new Disc(start, PUSHER_RADIUS));
    this.ticks = 0;
    this.reached = 0;
    this.cleared = false;
  }

  /** The seat that attracts the ball, or -1 before the first flip. */
  get magnet() {
    return (Math.floor(this.ticks / TICKS_PER_FLIP) % this.pushers.length) - 1;
  }

  tick() {
    const { ball, level, pushers, magnet } = this;
    for (let seat = 0; seat < pushers.length; seat++) {
      pushers[seat].move(level.walls, false);
      this.#touch(pushers[seat], seat === magnet);
    }
    const speed = Math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy);
    const slowing = speed < 0.01 ? 0 : FRICTION * Math.min(1, TOP_SPEED / speed);
    ball.vx *= slowing;
    ball.vy *= slowing;
    ball.move(level.walls, true);
    const next = level.waypoints[this.reached];
    if (!next) {
      const { x, y, width, height } = level.goalZone;
      this.cleared ||=
        ball.x === clamp(ball.x, x, x + width) && ball.y === clamp(ball.y, y, y + height);
    } else if ((next.x - ball.x) ** 2 + (next.y - ball.y) ** 2 <= WAYPOINT_RADIUS ** 2) {
      this.reached++;
    }
    this.ticks++;
  }

  /** @param {Disc} pusher @param {boolean} attracts */
  #touch(pusher, attracts) {
    const { ball } = this;
    const awayX = ball.x - pusher.x;
    const awayY = ball.y - pusher.y;
    const squared = awayX * awayX + awayY * awayY;
    if (pusher.cooldown > 0) pusher.cooldown--;
    if (
      squared === 0 ||
      squared >= (attracts ? ATTRACTION_RADIUS : BALL_RADIUS + PUSHER_RADIUS) ** 2
    )
      return;
    const distance = Math.sqrt(squared);
    const overlap = attracts ? 0 : (BALL_RADIUS + PUSHER_RADIUS) / distance - 1;
    const force = attracts ? -Math.min(200 / squared, 2) / distance : overlap * PUSH;
    ball.x += awayX * overlap;
    ball.y += awayY * overlap;
    ball.vx += awayX * force;
    ball.vy += awayY * force;
    if (attracts || pusher.cooldown > 0) return;
    pusher.pushes++;
    pusher.cooldown = 10;
  }
}
