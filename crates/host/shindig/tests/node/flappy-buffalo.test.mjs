import assert from "node:assert/strict";
import { test } from "node:test";
import { fly } from "./autopilot.mjs";

test("every course can be flown, well past its hardest gate", () => {
  for (let seed = 0; seed < 100; seed++) {
    assert.ok(fly(seed * 42_949_672, 6000).ticks >= 6000, `seed ${seed}`);
  }
});

test("a surge doubles the pickups and not the gates, and each pickup has its own id", () => {
  const calm = fly(1, 3000, 1);
  const surging = fly(1, 3000, 2);
  const points = calm.pickups.reduce((sum, { basePoints }) => sum + basePoints, 0);
  assert.ok(points > 0 && calm.score > points);
  assert.equal(surging.score, calm.score + points);
  assert.equal(new Set(calm.pickups.map(({ id }) => id)).size, calm.pickups.length);
});
