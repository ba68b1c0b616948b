import assert from "node:assert/strict";
import { test } from "node:test";
import {
  findPlayer,
  holdFinger,
  installFinder,
  opening,
  replayed,
  showStill,
  waitForGamePhase,
  waitForMove,
} from "./action.mjs";
import {
  checkAccessibility,
  createParty,
  joinParty,
  pickGame,
  setUp,
  startGame,
  useMenu,
  waitForResults,
} from "./harness.mjs";

test("two browsers move by keys and by joystick, and see the same results", async (t) => {
  const world = await setUp(t);
  const phone = await world.phone();
  const laptop = await world.laptop({ viewport: { width: 800, height: 480 } });
  for (const page of [phone, laptop]) await page.addInitScript(installFinder);
  await joinParty(laptop, await createParty(phone, "Ana"), "Bo");
  await phone.locator(".players [data-member]").nth(1).waitFor();
  await pickGame(phone, "pixel-pushers");
  await startGame(phone);
  await waitForGamePhase(phone, "ACTIVE");

  // The phone's field is turned, so the laptop's right is its up. Both head for the middle.
  const own = await findPlayer(phone);
  const seen = await findPlayer(laptop);
  const way = seen.x < (await laptop.locator("canvas").boundingBox()).width / 2 ? 1 : -1;
  const lift = await holdFinger(phone, { x: 180, y: 400 }, { x: 180, y: 400 - 50 * way });
  await waitForMove(phone, own, "y", -15 * way);
  await waitForMove(laptop, seen, "x", 15 * way);
  await lift();

  for (const page of [phone, laptop]) await page.evaluate(installFinder, "#4cc9ff");
  const keyed = await findPlayer(laptop);
  const watched = await findPlayer(phone);
  await laptop.keyboard.down(way > 0 ? "ArrowRight" : "KeyA");
  await waitForMove(laptop, keyed, "x", 15 * way);
  await waitForMove(phone, watched, "y", -15 * way);
  await laptop.keyboard.up(way > 0 ? "ArrowRight" : "KeyA");

  await checkAccessibility(phone);
  await useMenu(phone, "End the match");
  const results = await waitForResults(phone);
  assert.deepEqual(results.map(({ name }) => name).sort(), ["Ana", "Bo"]);
  assert.deepEqual(await waitForResults(laptop), results);
});

test("the screen tells each state in words, from the view and frame alone", async (t) => {
  const page = await (await setUp(t)).phone({ viewport: { width: 320, height: 568 } });
  await page.addInitScript(installFinder);
  const { view, frame } = opening("pixel-pushers");
  const show = (changes) =>
    showStill(page, "pixel-pushers", { view: { ...view, ...changes }, frame });
  const says = (text) => page.getByText(text).waitFor({ state: "attached" });

  await show({});
  await says("Drag anywhere to move");
  assert.equal(await page.locator(".action-overlay > *").count(), 0, "the preview hides nothing");
  await show({ phase: "ACTIVE", warning: { targetSeat: 1, flipsAt: 2000 } });
  await says("Bo turns magnet in 2");
  view.players[0].polarity = "attract";
  view.players[2].isGhost = true;
  await show({ phase: "ACTIVE", waypointsReached: view.layout.waypoints.length });
  await says("You are the magnet! Lead it to the goal");
  assert.match(await page.locator('[data-seat="2"]').textContent(), /Cy.*ghost/);

  const before = await findPlayer(page);
  frame.seats[0].y += 60;
  const result = { cleared: true, timeMs: 12_300, timeBonus: 233, mvpSeats: [3], scorerSeats: [] };
  await show({ phase: "LEVEL_COMPLETE", result });
  await waitForMove(page, before, "x", 25);
  assert.match(await page.locator(".action-banner").textContent(), /Goal!12\.3 s.*233MVPDi/);
  await checkAccessibility(page);

  await t.test("a ninth seat is drawn from its first frame, in place of one who left", async () => {
    const players = view.players.map(({ name }) => name);
    const { views, frames } = replayed([
      { game: "pixel-pushers", seed: 1, players },
      { at: 3100, seat: 2, presence: "leave" },
      { at: 3100, join: "Ivy" },
      { at: 3101, end: "early" },
    ]);
    const still = { view: views.at(-2), before: frames.at(-2), frame: frames.at(-1) };
    await page.evaluate(installFinder, "#ff8ae2");
    for (const seat of [0, 8]) {
      await showStill(page, "pixel-pushers", { ...still, seat });
      await findPlayer(page);
      const names = await page.locator(".action-roster bdi").allTextContents();
      assert.deepEqual(names, [...players.filter((name) => name !== "Cy"), "Ivy"]);
    }
  });
});
