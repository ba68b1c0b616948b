import assert from "node:assert/strict";
import { test } from "node:test";
import { findPlayer, installFinder, waitForGamePhase, waitForMove } from "./action.mjs";
import { checkAccessibility, playGame, setUp, useMenu, waitForResults } from "./harness.mjs";

test("a party plays Token Race against a bot, on a phone and the big screen", async (t) => {
  const prepare = (page) => page.addInitScript(installFinder);
  const world = await setUp(t);
  const { host, tv } = await playGame(world, "token-race", { bots: 1, tv: true, prepare });
  await waitForGamePhase(host, "ACTIVE");
  const start = await findPlayer(tv);
  await host.keyboard.down("ArrowDown");
  await waitForMove(tv, start, "y", 100);
  await host.locator('.runner[data-seat="1"] b', { hasText: /[1-9]/ }).waitFor();
  await checkAccessibility(host);
  await useMenu(host, "End the match");
  const results = await waitForResults(host);
  assert.deepEqual(await waitForResults(tv), results);
  assert.ok(results[0].score > 0);
});
