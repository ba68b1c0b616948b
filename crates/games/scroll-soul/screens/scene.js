// The camera and the climbers: where they are now, and how they look.

/** @import { Span } from "../../action/motion.js" */
/** @import { Surface } from "../../action/surface.js" */
/** @import { PlayerView, View } from "../../types/generated/scroll-soul.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { drawLabel } from "../../action/hud.js";
import { blend, ease, Follower, shortWay, spans } from "../../action/motion.js";
import { Sparks } from "../../action/sparks.js";
import { calm, INK } from "../../action/surface.js";
import { drawSeat, seatColor } from "../../ui/seats.js";
import {
  drawGlow,
  drawLava,
  drawPlatform,
  drawSky,
  lavaLevel,
  metres,
  platformAt,
} from "./course.js";
import { EFFECTS } from "./hud.js";

/**
 * @typedef {{ x: number, y: number, run: number, fall: number }} Feet `run` and `fall` are the last frame's move
 * @typedef {PlayerView & Feet & { seat: number, isOwn: boolean }} Climber
 */

const CAMERA_LAG_MS = 110;
const BODY_RADIUS = 13;

export class Scene {
  sparks = new Sparks();
  /** Where the players were last drawn. @type {Feet[]} */
  feet = [];

  #client;
  #width;
  #x;
  #y;
  #tick = new Follower(({ world }) => world.tick);
  #viewportY = new Follower(({ world }) => world.viewportY);
  /** How far the camera is above the shared view. */
  #lift = Number.NaN;

  /** @param {Pick<GameClient, "seat" | "frames" | "matchTime">} client @param {number} width */
  constructor(client, width) {
    const seat = client.seat ?? 0;
    this.#client = client;
    this.#width = width;
    this.#x = new Follower(({ seats }) => seats[seat]?.x, width);
    this.#y = new Follower(({ seats }) => seats[seat]?.y);
  }

  /** The viewer has stopped running. */
  brake() {
    this.#x.brake();
  }

  /** @param {Surface} surface @param {View} view @param {number} elapsedMs */
  draw(surface, view, elapsedMs) {
    const { seat: ownSeat, frames, matchTime } = this.#client;
    const { stage } = view;
    const now = spans(frames, view.phase === "ACTIVE");
    if (!now) return drawSky(surface, stage, 0, 0);
    const { tick, viewportY } = this.#place(now, view, elapsedMs);
    const living = view.players
      .map((player, seat) => ({ ...player, ...this.feet[seat], seat, isOwn: seat === ownSeat }))
      .filter(({ isAlive }) => isAlive)
      .sort((a, b) => Number(a.isOwn) - Number(b.isOwn) || a.y - b.y);
    const followed = living.at(-1)?.y ?? Number.POSITIVE_INFINITY;
    const lift = Math.max(0, viewportY - (followed - stage.headroom));
    this.#lift = ease(this.#lift, lift, elapsedMs, CAMERA_LAG_MS);
    const top = viewportY - this.#lift;
    const lava = lavaLevel(stage, viewportY);

    drawSky(surface, stage, top, calm.matches ? 0 : top * 0.4);
    drawGlow(surface, stage, lava - top);
    surface.pen.save();
    surface.pen.translate(0, -top);
    for (const platform of Object.values(view.platforms)) {
      drawPlatform(surface, stage, platform, tick);
    }
    drawLava(surface, stage, lava, calm.matches ? 0 : matchTime() / 1000);
    for (const climber of living) {
      // One who is crossing the seam shows on both sides.
      const x = shortWay(climber.x - stage.width / 2, stage.width) + stage.width / 2;
      for (const at of [x, x + (x < stage.width / 2 ? stage.width : -stage.width)]) {
        surface.upright(at, climber.y, () => drawClimber(surface, climber));
      }
    }
    this.sparks.draw(surface, elapsedMs);
    surface.pen.restore();
    drawOffScreen(surface, view, living, top, lava);
  }

  /** @param {{ past: Span, present: Span }} now @param {View} view @param {number} elapsedMs */
  #place({ past, present }, view, elapsedMs) {
    const ownSeat = this.#client.seat;
    const before = this.feet;
    this.feet = view.players.map((_, seat) => {
      const { from, to } = seat === ownSeat ? present : past;
      const start = from.seats[seat];
      const end = to.seats[seat];
      const move = { run: shortWay(end.x - start.x, this.#width), fall: end.y - start.y };
      if (seat !== ownSeat) {
        const x = blend(past, ({ seats }) => seats[seat].x, this.#width);
        return { ...move, x, y: blend(past, ({ seats }) => seats[seat].y) };
      }
      const y = this.#y.follow(present, elapsedMs, ground(view, end, to.world.tick));
      return { ...move, x: this.#x.follow(present, elapsedMs), y };
    });
    for (const [seat, feet] of this.feet.entries()) {
      if (before[seat]?.fall > 0 && feet.fall <= 0) this.sparks.burst(feet, ["#fff8"], 4, 18);
    }
    // Platforms are drawn at the viewer's own moment, so that their feet stay on a moving one.
    if (ownSeat !== null && view.players[ownSeat].isAlive) {
      const viewportY = this.#viewportY.follow(present, elapsedMs);
      return { tick: this.#tick.follow(present, elapsedMs), viewportY };
    }
    const viewportY = blend(past, ({ world }) => world.viewportY);
    return { tick: blend(past, ({ world }) => world.tick), viewportY };
  }
}

/**
 * The surface below some feet, which a guess at their fall must not pass.
 * @param {View} view
 * @param {Record<string, number>} feet
 * @param {number} tick
 */
function ground({ platforms, stage }, feet, tick) {
  const below = Object.values(platforms)
    .map((platform) => platformAt(platform, tick))
    .filter(({ x, y, width }) => {
      const offset = Math.abs(shortWay(x + width / 2 - feet.x, stage.width));
      return y >= feet.y && width > 0 && 2 * offset < width + stage.playerWidth;
    });
  return Math.min(...below.map(({ y }) => y));
}

/** @param {Surface} surface @param {Climber} climber with its feet at the origin */
function drawClimber(surface, climber) {
  const { pen } = surface;
  const { seat, isOwn, x, run, fall, activeEffect } = climber;
  const isLively = !calm.matches;
  const stride = fall ? 3 : isLively && Math.abs(run) > 3 ? 5 * Math.sin(x / 5) : 0;
  if (isOwn) surface.disc(0, -16, 21, "#ffffff30");
  for (const side of [-1, 1]) {
    const foot = side * (4 + stride);
    surface.line([side * 4, -9, foot, -2, foot + Math.sign(run) * 2, -2], seatColor(seat), 4);
  }
  pen.save();
  pen.translate(0, -18);
  if (isLively) {
    const stretch = 1 + Math.min(Math.abs(fall), 20) / 120;
    pen.rotate(run / 50);
    pen.scale(1 / stretch, stretch);
  }
  drawSeat(pen, seat, 0, 0, BODY_RADIUS);
  pen.restore();
  if (activeEffect) {
    surface.write(EFFECTS[activeEffect].tag, 0, 20, { size: 14, color: "#ffa3b5", outline: INK });
  }
  pen.translate(0, -33);
  drawLabel(surface, climber);
}

/**
 * Points to the players and the lava that are beyond the screen.
 * @param {Surface} surface
 * @param {View} view
 * @param {Climber[]} living
 * @param {number} top
 * @param {number} lava
 */
function drawOffScreen(surface, { stage: { width, height, playerHeight } }, living, top, lava) {
  for (const { seat, x, y } of living) {
    if (y > top && y - playerHeight < top + height) continue;
    const [edge, inward] = y <= top ? [2, 1] : [height - 30, -1];
    const at = Math.min(Math.max(x, 12), width - 12);
    const base = edge + 8 * inward;
    surface.polygon([at, edge, at - 7, base, at + 7, base], seatColor(seat));
    drawSeat(surface.pen, seat, at, edge + 20 * inward, 10);
  }
  const depth = lava - top - height;
  if (depth > 0) {
    surface.box({ x: width / 2 - 62, y: height - 27, width: 124, height: 24 }, "#ff7a1a", 12);
    const style = { size: 15, color: INK, maxWidth: 112 };
    surface.write(`▼ lava ${metres(depth)} m`, width / 2, height - 14, style);
  }
}
