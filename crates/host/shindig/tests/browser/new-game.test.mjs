// The tutorial's product: a game with screens of its own, and one with none.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  checkAccessibility,
  createParty,
  example,
  joinParty,
  pickGame,
  playGame,
  setUp,
  startGame,
  startServer,
  waitForResults,
} from "./harness.mjs";

test("Lowball keeps each pick secret, and the lowest that is alone wins", async (t) => {
  const world = await setUp(t, { binary: example("lowball") });
  const options = { names: ["Ana", "Bo", "Cy"], settings: { rounds: 1, seconds: 60 } };
  const { phones } = await playGame(world, "lowball", options);
  const [ana, bo, cy] = phones;
  await button(ana, "1").click();
  await button(bo, "1").click();
  await cy.locator(".picked").nth(1).waitFor();
  assert.equal(await cy.locator(".number .badge").count(), 0);
  await checkAccessibility(cy);
  await button(cy, "7").click();
  assert.deepEqual((await waitForResults(ana))[0], { rank: 1, name: "Cy", score: 7 });
});

test("a game with no screens is played through the forms that it is offered", async (t) => {
  const world = await setUp(t, { binary: example("lowball") });
  const phones = [await world.phone(), await world.phone()];
  await phones[0].goto("./");
  await phones[0].locator("footer").waitFor();
  const links = await phones[0].locator("footer a").allTextContents();
  assert.deepEqual(links, ["History", "Leaderboards"]);
  await joinParty(phones[1], await createParty(phones[0]), "Bo");
  await pickGame(phones[0], "tic-tac-toe");
  await startGame(phones[0]);
  await checkAccessibility(phones[0]);
  for (const [turn, cell] of [0, 3, 1, 4, 2].entries()) {
    const phone = phones[turn % 2];
    await phone.locator(`dt:text-is("Turn") + dd:has-text("${turn % 2}")`).waitFor();
    await phone.getByLabel("Value").fill(String(cell));
    await button(phone, "Send").click();
  }
  assert.deepEqual((await waitForResults(phones[1]))[0], { rank: 1, name: "Ana", score: 1 });
});

test("the inputs on offer say which are headings", async (t) => {
  const { localUrl } = await startServer(t);
  const offered = await (await fetch(`${localUrl}api/games/scroll-soul/inputs`)).json();
  assert.deepEqual(offered, [
    { isHeading: true, blank: { type: "SC_MOVE", dx: 0, jump: false } },
    { isHeading: false, blank: { type: "SC_CLOSE_AD", adId: "", clickPosition: { x: 0, y: 0 } } },
  ]);
});
