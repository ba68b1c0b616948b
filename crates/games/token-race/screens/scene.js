/** @import { Span } from "../../action/motion.js" */
/** @import { Surface } from "../../action/surface.js" */
/** @import { Tile, View } from "../../types/generated/token-race.js" */
/** @import { Frame, GameClient } from "../../types/screen.js" */
import { drawLabel } from "../../action/hud.js";
import { blend, Follower, spans } from "../../action/motion.js";
import { Sparks } from "../../action/sparks.js";
import { calm, INK } from "../../action/surface.js";
import { drawSeat, seatColor } from "../../ui/seats.js";

/** A tile's side on the canvas. */
export const CELL = 40;

const GOLD = "#ffd43b";
const FLOOR = ["#22104f", "#271459"];
const WALL = "#8d6cf0";
const WALL_FACE = "#5533b5";
const WALL_HEIGHT = 6;
const TOKEN_RADIUS = 12;
const APPEAR_MS = 250;
const STAR = Array.from({ length: 10 }, (_, index) => {
  const angle = (index * Math.PI) / 5;
  const radius = index % 2 ? 3.4 : 7.5;
  return [Math.sin(angle) * radius, -Math.cos(angle) * radius];
}).flat();

/** Draws the arena from the view and the frames. */
export class Scene {
  #client;
  #sparks = new Sparks();
  #own;
  #held = { x: 0, y: 0 };
  /** How long each token has been on show, by its tile's number. @type {Map<number, number>} */
  #ages = new Map();

  /** @param {GameClient<any, any>} client */
  constructor(client) {
    this.#client = client;
    const follow = (/** @type {string} */ axis) =>
      new Follower((frame) => frame.seats[client.seat ?? 0]?.[axis]);
    this.#own = { x: follow("x"), y: follow("y") };
  }

  /** Shows at once which way the controls point. @param {{ x: number, y: number }} direction */
  steer(direction) {
    if (direction.x !== this.#held.x) this.#own.x.brake();
    if (direction.y !== this.#held.y) this.#own.y.brake();
    this.#held = direction;
  }

  /** @param {number} seat @param {Tile} tile */
  celebrate(seat, { column, row }) {
    const at = { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
    this.#sparks.burst(at, [GOLD, "#fff", seatColor(seat)], 14, 46);
    this.#sparks.say({ ...at, y: Math.max(at.y, 1.6 * CELL) }, "+1", seatColor(seat));
  }

  /** @param {Surface} surface @param {View} view @param {number} elapsedMs */
  draw(surface, view, elapsedMs) {
    drawArena(surface, view.arena.map);
    const { frames, seat: ownSeat } = this.#client;
    const now = spans(frames, view.phase === "ACTIVE");
    if (!now || !frames.newest) return;
    this.#drawTokens(surface, frames.newest, view.arena.map[0].length, elapsedMs);
    const seats = [...view.players.keys()];
    for (const seat of ownSeat === 0 ? seats.reverse() : seats) {
      this.#drawRunner(surface, view, seat, this.#locate(seat, now, elapsedMs));
    }
    this.#sparks.draw(surface, elapsedMs);
  }

  /** @param {number} seat @param {{ past: Span, present: Span }} now @param {number} elapsedMs */
  #locate(seat, { past, present }, elapsedMs) {
    return /** @type {const} */ (["x", "y"]).map((axis) =>
      seat === this.#client.seat
        ? this.#own[axis].follow(present, elapsedMs)
        : blend(past, (frame) => frame.seats[seat][axis]),
    );
  }

  /** @param {Surface} surface @param {Frame} frame @param {number} columns @param {number} elapsedMs */
  #drawTokens(surface, { world: { tick, ...slots } }, columns, elapsedMs) {
    const tiles = Object.values(slots).filter((tile) => tile >= 0);
    this.#ages = new Map(tiles.map((tile) => [tile, (this.#ages.get(tile) ?? 0) + elapsedMs]));
    for (const [tile, age] of this.#ages) {
      const x = (tile % columns) + 0.5;
      const y = Math.floor(tile / columns) + 0.5;
      surface.upright(x * CELL, y * CELL, () => drawToken(surface, calm.matches ? APPEAR_MS : age));
    }
  }

  /** @param {Surface} surface @param {View} view @param {number} seat @param {number[]} position */
  #drawRunner(surface, { arena, players }, seat, position) {
    const [x, y] = position.map((part) => (part * CELL) / arena.tile);
    // A little larger than what walls keep out, so that it can be told apart on a phone.
    const radius = (1.5 * arena.runnerRadius * CELL) / arena.tile;
    const { pen } = surface;
    pen.globalAlpha = players[seat].connected ? 1 : 0.45;
    surface.disc(x, y + 4, radius, "#0005");
    drawSeat(pen, seat, x, y, radius);
    pen.globalAlpha = 1;
    if (seat !== this.#client.seat) return;
    if (this.#held.x || this.#held.y) {
      return surface.upright(x, y, () => {
        pen.rotate(Math.atan2(this.#held.y, this.#held.x));
        surface.polygon([radius + 3, -7, radius + 12, 0, radius + 3, 7], "#fff");
      });
    }
    const isBelow = y < 1.5 * CELL;
    surface.upright(x, y + (isBelow ? radius : -radius), () =>
      drawLabel(surface, { seat, name: players[seat].name, isOwn: true }, isBelow),
    );
  }
}

/** @param {Surface} surface @param {string[]} map */
function drawArena(surface, map) {
  const { pen } = surface;
  const tiles = map.flatMap((line, row) =>
    [...line].map((mark, column) => ({ mark, column, row })),
  );
  pen.fillStyle = FLOOR[0];
  pen.fillRect(0, 0, map[0].length * CELL, map.length * CELL);
  pen.fillStyle = FLOOR[1];
  for (const { column, row } of tiles) {
    if ((column + row) % 2) pen.fillRect(column * CELL, row * CELL, CELL, CELL);
  }
  const isWall = (/** @type {number} */ column, /** @type {number} */ row) =>
    map[row]?.[column] === "#";
  for (const [color, lift] of /** @type {const} */ ([
    [WALL_FACE, 0],
    [WALL, WALL_HEIGHT],
  ])) {
    pen.beginPath();
    for (const { column, row } of tiles.filter(({ mark }) => mark === "#")) {
      // Each block reaches into its neighbours, so that a wall is one rounded shape.
      const x = column * CELL + 1;
      const y = row * CELL + 1;
      const side = CELL - 2;
      pen.roundRect(x, y, side + (isWall(column + 1, row) ? CELL : 0), side - lift, 8);
      if (isWall(column, row + 1)) pen.roundRect(x, y, side, side + CELL - lift, 8);
    }
    pen.fillStyle = color;
    pen.fill();
  }
}

/** A coin at the origin, which grows in and then rocks. @param {Surface} surface @param {number} age */
function drawToken(surface, age) {
  const size = Math.min(1, 0.2 + age / APPEAR_MS);
  surface.pen.scale(size, size);
  surface.disc(0, 0, TOKEN_RADIUS + 6, "#ffd43b22");
  surface.pen.rotate(Math.sin((age - APPEAR_MS) / 300) / 3);
  surface.disc(0, 0, TOKEN_RADIUS, GOLD);
  surface.ring(0, 0, TOKEN_RADIUS, { color: INK, width: 1.5 });
  surface.polygon(STAR, "#d9830b");
}
