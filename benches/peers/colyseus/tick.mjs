// One tick and one patch, with one player turning in each.
import { Encoder } from "@colyseus/schema";
import { printNanoseconds } from "../timing.mjs";
import { createState } from "./state.mjs";
import { World } from "./world.mjs";

const TICKS = 2400;
const angles = Float64Array.from({ length: 4093 }, () => Math.random() * 2 * Math.PI);
const sines = angles.map(Math.sin);
const cosines = angles.map(Math.cos);
const { state, copy } = createState(8);
const encoder = new Encoder(state);
let levels = 0;

await printNanoseconds(TICKS, () => {
  const world = new World(levels++);
  for (let tick = 0; tick < TICKS; tick++) {
    const turn = (levels * TICKS + tick) % angles.length;
    world.pushers[tick % 8].steer(sines[turn], cosines[turn]);
    world.tick();
    copy(world);
    encoder.encode();
    encoder.discardChanges();
  }
});
