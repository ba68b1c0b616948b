// Choosing teams and roles for the arena example, and talking to one's team.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  checkAccessibility,
  createParty,
  example,
  joinParty,
  openBigScreen,
  recordTraffic,
  setUp,
  waitForPhase,
} from "./harness.mjs";
import { checkFits, checkNothingToScroll, messageField, openChat, say } from "./party-steps.mjs";

const inTeam = (page, team, name) => page.locator(`[data-team="${team}"] bdi:text-is("${name}")`);
const chatLine = (page, text) => page.locator(".chat-line:not(.unsent)", { hasText: text });

test("players choose sides, the host moves one, and a team talks in private", async (t) => {
  const world = await setUp(t, { binary: example("arena") });
  const [ana, bo, cy] = [await world.phone(), await world.phone(), await world.phone()];
  const tv = await world.laptop();
  const outsiders = [ana, tv].map(recordTraffic);
  const code = await createParty(ana);
  await joinParty(bo, code, "Bo");
  await openBigScreen(tv, code);

  await button(bo, "Blue").click();
  await button(bo, "Heavy").click();
  await inTeam(tv, "Blue", "Bo").waitFor();
  await button(ana, "Red").click();
  await joinParty(cy, code, "Cy");
  await inTeam(tv, "Any team", "Cy").waitFor();
  await inTeam(ana, "Any team", "Cy").click();
  await button(ana.getByRole("dialog"), "Blue").click();
  await button(ana, "Close").click();
  await cy.getByText("The host has chosen your team.").waitFor();
  assert.ok(await button(cy, "Red").isDisabled());
  await inTeam(tv, "Blue", "Cy").waitFor();
  await checkAccessibility(ana);
  await checkFits(ana);
  await checkNothingToScroll(tv);

  await button(ana, "Start").click();
  await bo.getByText("Team Blue · Heavy").waitFor();
  await button(cy, "Heavy").click();
  await cy.getByText("Team Blue · Heavy").waitFor();
  await button(ana, "Skip").click();
  await Promise.all([ana, bo, cy].map((page) => waitForPhase(page, "PLAYING")));

  await openChat(bo);
  await say(bo, "flank left");
  await messageField(bo).fill("half a plan");
  await button(bo, "Everyone").click();
  assert.equal(await messageField(bo).inputValue(), "");
  // It is a toast there, which soon goes.
  await Promise.all([tv.getByText("Bo: good luck").waitFor(), say(bo, "good luck")]);
  await button(cy, "Chat, 2 new").click();
  await chatLine(cy, "flank left").waitFor();
  await button(cy, "Everyone 1 new").waitFor();
  await checkAccessibility(cy);

  await openChat(ana);
  await button(ana, "Everyone 1 new").click();
  await chatLine(ana, "good luck").waitFor();
  for (const { received } of outsiders) {
    const texts = JSON.stringify(received.filter((message) => !Buffer.isBuffer(message)));
    assert.deepEqual([texts.includes("good luck"), texts.includes("flank left")], [true, false]);
  }
});
