import assert from "node:assert/strict";
import { test } from "node:test";
import { button, playGame, setUp, useMenu } from "./harness.mjs";

test("a player who is not the host ends the pause of one who has left", async (t) => {
  const names = ["Ana", "Bo", "Cy"];
  const { phones } = await playGame(await setUp(t), "pixel-pushers", { names });
  const [ana, bo, cy] = phones;
  await useMenu(ana, "Pause");
  await cy.getByText("Waiting for Ana to resume").waitFor();
  assert.equal(await button(cy, "Resume").count(), 0);

  await useMenu(ana, "Leave");
  await button(ana, "Leave the party").click();
  await button(bo, "Resume").waitFor();
  await button(cy, "Resume").click();
  await bo.locator(".paused").waitFor({ state: "detached" });
});

test("the host's pause hides a game's own pause card", async (t) => {
  const { phones } = await playGame(await setUp(t), "token-race", { names: ["Ana", "Bo"] });
  const [ana, bo] = phones;
  await ana.locator('.action[data-phase="ACTIVE"]').waitFor();
  await bo.context().close();
  await ana.locator(".game").getByText("Paused").waitFor();
  await useMenu(ana, "Pause");
  await button(ana, "Resume").waitFor();
  assert.equal(await ana.locator("main").getByText("Paused").filter({ visible: true }).count(), 1);
});
