// The ball and the pushers: where they are now, and how they look.

/** @import { Spans } from "../../action/motion.js" */
/** @import { Surface } from "../../action/surface.js" */
/** @import { PlayerView, View } from "../../types/generated/pixel-pushers.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { drawLabel } from "../../action/hud.js";
import { blend, Follower, spans } from "../../action/motion.js";
import { Sparks } from "../../action/sparks.js";
import { calm, INK } from "../../action/surface.js";
import { drawSeat, seatColor } from "../../ui/seats.js";
import { drawGround, drawWalls, nextTarget } from "./course.js";
import { ATTRACTION_RADIUS, BALL_RADIUS, FIELD, PUSHER_RADIUS } from "./sizes.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {PlayerView & Point & { seat: number, isOwn: boolean }} Pusher
 */

const MAGNET_RED = "#ff5470";
const PULSE_MS = 1100;
const LABEL_ROOM = 42;
const SPOT_SPACING = 22;

export class Scene {
  sparks = new Sparks();
  /** Where the ball and the pushers were last drawn. */
  ball = { x: 0, y: 0 };
  /** @type {Point[]} */
  pushers = [];

  #client;
  #own;
  #ball = {
    x: new Follower(({ world }) => world.ballX),
    y: new Follower(({ world }) => world.ballY),
  };
  #heading = { x: 0, y: 0 };

  /** @param {Pick<GameClient, "seat" | "frames" | "matchTime">} client */
  constructor(client) {
    this.#client = client;
    const seat = client.seat ?? 0;
    this.#own = {
      x: new Follower(({ seats }) => seats[seat]?.x),
      y: new Follower(({ seats }) => seats[seat]?.y),
    };
  }

  /** @param {Point} heading the viewer's own */
  steer(heading) {
    if (this.#heading.x && !heading.x) this.#own.x.brake();
    if (this.#heading.y && !heading.y) this.#own.y.brake();
    this.#heading = heading;
  }

  /** @param {Surface} surface @param {View} view @param {number} elapsedMs */
  draw(surface, view, elapsedMs) {
    const { seat: ownSeat, frames, matchTime } = this.#client;
    const pulse = calm.matches ? 0.5 : (matchTime() % PULSE_MS) / PULSE_MS;
    drawGround(surface, view, pulse);
    const now = spans(frames, view.phase === "ACTIVE");
    if (!now) return drawWalls(surface, view.layout);
    this.#place(now, elapsedMs);

    const players = this.pushers
      .slice(0, view.players.length)
      .map((at, seat) => ({ ...view.players[seat], ...at, seat, isOwn: seat === ownSeat }))
      .filter(({ hasLeft }) => !hasLeft)
      .sort((a, b) => Number(a.isOwn) - Number(b.isOwn));
    for (const player of players) {
      if (player.polarity === "attract") drawAura(surface, player, pulse);
    }
    drawBall(surface, this.ball);
    drawWalls(surface, view.layout);
    if (!view.result) drawPointer(surface, this.ball, nextTarget(view));
    // Labels lie under the faces, but nothing covers the viewer's own.
    for (const player of players) if (!player.isOwn) drawTag(surface, player);
    for (const player of players) {
      surface.upright(player.x, player.y, () => {
        const isWarned = view.warning?.targetSeat === player.seat;
        if (isWarned) surface.ring(0, 0, 25, { color: MAGNET_RED, width: 4, dash: [5, 8] });
        if (player.isOwn && view.phase === "LEVEL_PREVIEW") {
          surface.ring(0, 0, 60 - 40 * pulse, { color: "#fff", width: 3 });
        }
        drawPusher(surface, player);
      });
      if (player.isOwn) drawTag(surface, player);
    }
    this.sparks.draw(surface, elapsedMs);
  }

  /** @param {Spans} now @param {number} elapsedMs */
  #place({ past, present, newest }, elapsedMs) {
    const ownSeat = this.#client.seat;
    /** @param {{ x: Follower, y: Follower }} followers */
    const follow = ({ x, y }) => ({
      x: x.follow(present, elapsedMs),
      y: y.follow(present, elapsedMs),
    });
    // A player sees the ball at their own pusher's moment, or they would seem to sink into it.
    this.ball =
      ownSeat === null
        ? { x: blend(past, ({ world }) => world.ballX), y: blend(past, ({ world }) => world.ballY) }
        : follow(this.#ball);
    this.pushers = newest.to.seats.map((latest, seat) => {
      const span = seat === ownSeat ? present : past;
      // A latecomer is in no earlier frame.
      if (!span.to.seats[seat]) return { x: latest.x, y: latest.y };
      if (seat === ownSeat) return follow(this.#own);
      return {
        x: blend(past, ({ seats }) => seats[seat]?.x),
        y: blend(past, ({ seats }) => seats[seat]?.y),
      };
    });
  }
}

/** Its spots slide across it as it rolls. @param {Surface} surface @param {Point} at */
function drawBall(surface, { x, y }) {
  const { pen } = surface;
  surface.disc(x, y, BALL_RADIUS, "#fff8ec");
  pen.save();
  pen.clip();
  for (const column of [-2, -1, 0, 1]) {
    for (const row of [-2, -1, 0, 1]) {
      const across = column * SPOT_SPACING + (x % SPOT_SPACING);
      const down = row * SPOT_SPACING + (y % SPOT_SPACING);
      const radius = 7.5 - Math.hypot(across, down) / 7;
      surface.disc(x + across, y + down, radius, "#3d2c7a");
    }
  }
  pen.restore();
  surface.ring(x, y, BALL_RADIUS - 3, { color: "#1b103826", width: 5 });
  surface.ring(x, y, BALL_RADIUS - 0.5, { color: INK, width: 2 });
}

/** @param {Surface} surface @param {Point} ball @param {Point} target */
function drawPointer(surface, ball, target) {
  surface.pen.save();
  surface.pen.translate(ball.x, ball.y);
  surface.pen.rotate(Math.atan2(target.y - ball.y, target.x - ball.x));
  surface.line([27, -6, 33, 0, 27, 6], "#ffd43b", 3.5);
  surface.pen.restore();
}

/** @param {Surface} surface @param {Point} at @param {number} pulse */
function drawAura(surface, { x, y }, pulse) {
  surface.disc(x, y, ATTRACTION_RADIUS, `${MAGNET_RED}22`);
  for (const wave of [0, 1, 2]) {
    const inward = (wave + pulse) / 3;
    const color = `rgb(255 84 112 / ${0.25 + 0.6 * inward})`;
    surface.ring(x, y, ATTRACTION_RADIUS * (1 - inward), { color, width: 2 });
  }
}

/** @param {Surface} surface @param {Pusher} player */
function drawTag(surface, player) {
  const isAtTop = (surface.isTurned ? FIELD.width - player.x : player.y) < LABEL_ROOM;
  surface.upright(player.x, player.y, () => {
    surface.pen.translate(0, (PUSHER_RADIUS + 2) * (isAtTop ? 1 : -1));
    drawLabel(surface, player, isAtTop);
  });
}

/** @param {Surface} surface @param {Pusher} player at the origin */
function drawPusher(surface, player) {
  const { pen } = surface;
  const { seat, isOwn, isGhost } = player;
  if (isGhost) pen.globalAlpha = 0.4;
  if (player.polarity === "attract") drawMagnet(surface);
  else {
    surface.disc(0, 0, PUSHER_RADIUS, INK);
    const color = isOwn ? "#fff" : seatColor(seat);
    surface.ring(0, 0, PUSHER_RADIUS, {
      color,
      width: isOwn ? 3.5 : 1.5,
      dash: isGhost ? [2, 5] : [],
    });
  }
  drawSeat(pen, seat, 0, 0, 12);
}

/** A horseshoe round the origin. @param {Surface} surface */
function drawMagnet(surface) {
  const { pen } = surface;
  pen.beginPath();
  pen.moveTo(16, -6);
  pen.arc(0, 2, 16, 0, Math.PI);
  pen.lineTo(-16, -6);
  pen.strokeStyle = MAGNET_RED;
  pen.lineWidth = 8;
  pen.stroke();
  for (const x of [-20, 12]) surface.box({ x, y: -15, width: 8, height: 9 }, "#fff");
}
