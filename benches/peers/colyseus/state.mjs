/** @import { World } from "./world.mjs" */
import { schema, t } from "@colyseus/schema";

// The smallest types that hold Shindig's precision: quarters or halves of a pixel, in 16 bits.
const Ball = schema({ x: t.int16(), y: t.int16(), vx: t.int16(), vy: t.int16() }, "Ball");
const Pusher = schema({ x: t.int16(), y: t.int16(), pushes: t.uint16() }, "Pusher");
const State = schema(
  {
    ball: Ball,
    pushers: t.array(Pusher),
    magnet: t.int8(),
    reached: t.uint8(),
    cleared: t.boolean(),
  },
  "State",
);

const quarters = (/** @type {number} */ value) => Math.round(value * 4) | 0;
const halves = (/** @type {number} */ value) => Math.round(value * 2) | 0;

/**
 * The synchronised state. Its setters track changes, so it is written only just before a patch.
 * @param {number} seats
 */
export function createState(seats) {
  const state = new State();
  const ball = new Ball();
  // A plain array, because the state's own is a proxy.
  const pushers = Array.from({ length: seats }, () => new Pusher());
  state.ball = ball;
  state.pushers.push(...pushers);

  /** @param {World} world */
  function copy(world) {
    ball.x = quarters(world.ball.x);
    ball.y = quarters(world.ball.y);
    ball.vx = halves(world.ball.vx);
    ball.vy = halves(world.ball.vy);
    for (let seat = 0; seat < seats; seat++) {
      const from = world.pushers[seat];
      const to = pushers[seat];
      to.x = halves(from.x);
      to.y = halves(from.y);
      to.pushes = from.pushes;
    }
    state.magnet = world.magnet;
    state.reached = world.reached;
    state.cleared = world.cleared;
  }
  return { state, copy };
}
