// Flies Flappy Buffalo by aiming at whatever comes next.

import { Flight, PILLAR_WIDTH } from "../../web/flappy-buffalo/flight.js";

/** Steers for `ticks`, then lets go. Gives the ticks at which it flapped, and what came of it. */
export function fly(seed, ticks, multiplier = 1) {
  const flight = new Flight(seed);
  const flaps = [];
  const happenings = [];
  while (!flight.isOver) {
    const gate = flight.gates.find(({ x }) => x + PILLAR_WIDTH / 2 + 15 > flight.x);
    const floor = (gate.top + gate.bottom) / 2 + 30;
    if (flight.ticks === 0 || (flight.ticks < ticks && flight.y > floor)) {
      flaps.push(flight.ticks);
      flight.flap();
    }
    happenings.push(...flight.tick(multiplier));
  }
  const pickups = happenings.filter(({ type }) => type === "pickup").map(({ item }) => item);
  return { flaps, pickups, score: flight.score, ticks: flight.ticks };
}
