import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  addBots,
  button,
  changeSettings,
  checkAccessibility,
  createParty,
  joinParty,
  openBigScreen,
  pickGame,
  playGame,
  recordTraffic,
  setUp,
  startGame,
  useMenu,
  waitForGame,
  waitForResults,
  waitForStatus,
} from "./harness.mjs";
import {
  backToLobby,
  checkNothingToScroll,
  expectPlayers,
  manage,
  messageField,
  openChat,
  person,
} from "./party-steps.mjs";
import { until } from "./wait.mjs";

test("one person is playing with bots two clicks after opening the address", async (t) => {
  const page = await (await setUp(t)).laptop();
  await page.goto("./");
  await page.getByRole("button", { name: /Pixel Pushers/ }).click();
  await button(page, "Ready!").click();
  await page.locator(".game canvas").first().waitFor();
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
  );
  t.diagnostic(`${bytes} bytes were loaded`);
  assert.ok(bytes > 20_000 && bytes < 100_000, `${bytes} bytes were loaded`);
  await useMenu(page, "End the match");
  assert.equal((await waitForResults(page)).length, 4);
});

test("a party of three games, with a big screen, four phones and bots", async (t) => {
  const world = await setUp(t);
  const [tv, ana, bo, cy, di] = await Promise.all(
    [world.tv, world.phone, world.phone, world.phone, world.phone].map((device) => device()),
  );
  const checkAll = (...pages) => Promise.all(pages.map(checkAccessibility));
  const traffic = recordTraffic(tv);
  const isRoundResult = ({ type }) => type === "RF_ROUND_RESULTS";
  const totals = new Map();
  const finish = async (host, other) => {
    await useMenu(host, "End the match");
    const [rows, ...others] = await Promise.all(
      [tv, host, other].map((one) => waitForResults(one)),
    );
    assert.deepEqual(others, [rows, rows]);
    for (const { name, score } of rows) totals.set(name, (totals.get(name) ?? 0) + score);
    return rows;
  };
  const names = (rows) => rows.map(({ name }) => name).sort();

  await tv.goto("./");
  await button(tv, "Be the big screen").click();
  const code = await tv.locator(".invite .code").textContent();
  await tv.locator(".qr path[d^=M]").waitFor();
  assert.equal(await tv.evaluate(() => isSecureContext), false);

  await ana.goto("./");
  await ana.getByLabel("Your name").fill("Ana");
  await ana.getByLabel("Room code").fill(`${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase());
  await checkAll(ana);
  await button(ana, "Join").click();
  await expectPlayers(tv, ["Ana"]);
  await joinParty(bo, code, "Bo");
  await joinParty(cy, code, "Cy");
  await expectPlayers(ana, ["Ana", "Bo", "Cy"]);
  assert.equal(await button(bo, "Start").count(), 0);
  await checkAll(tv, ana);

  // First game: a vote, a change of settings, a late join and a reload.
  await button(ana, "Call a vote").click();
  await ana.locator("[data-vote=pixel-pushers]").click();
  for (const voter of [bo, cy, ana]) await voter.locator("[data-vote=ranking-file]").click();
  await tv.locator("[data-vote=ranking-file]").getByText("3 votes").waitFor();
  await tv.locator("[data-vote=pixel-pushers]").getByText("0 votes").waitFor();
  await checkAll(tv, ana);
  await button(ana, "Close the vote").click();
  await changeSettings(ana, { totalRounds: 2, itemsPerCategory: 3, enableOutlierBonus: false });
  await tv.getByText("Outlier bonus: off").waitFor();
  await bo.getByText("Rounds: 2").waitFor();
  await checkAll(ana);
  await button(ana, "Start").click();
  for (const reader of [ana, bo]) await button(reader, "Ready!").click();
  await person(tv, "Bo").getByText("Ready").waitFor();
  await Promise.all([checkAll(tv), button(cy, "Ready!").click()]);
  await waitForGame(tv);
  await bo.locator("#announcements").getByText("Ranking File has started.").waitFor();
  await tv.getByText("Round 1 of 2").first().waitFor();
  await button(ana, /Lock/).click();
  await joinParty(di, code, "Di");
  await bo.reload();
  await waitForGame(bo);
  assert.equal(await bo.locator(".who").textContent(), "Bo");
  for (const player of [bo, cy]) await button(player, /Lock/).click();
  await di.locator(".who").getByText("Di").waitFor();
  await until(() => traffic.received.some(({ events }) => events?.some(isRoundResult)));
  const first = await finish(ana, bo);
  // Di came too late for the only round that was scored.
  assert.deepEqual(names(first), ["Ana", "Bo", "Cy"]);
  assert.ok(first[0].score > 0);
  await tv.getByText("Result saved.").waitFor();
  assert.match(await bo.getByText("Details and replay").getAttribute("href"), /^history#./);
  await checkNothingToScroll(tv);
  await checkAll(tv, ana);
  await backToLobby(ana);

  // Second game: a pause and a kick.
  await addBots(ana, 2);
  await pickGame(ana, "pixel-pushers");
  await checkNothingToScroll(tv);
  await startGame(ana);
  await useMenu(ana, "Pause");
  await tv.getByText("Waiting for Ana to resume").waitFor();
  await manage(ana, "Cy", "Remove");
  await checkAll(ana);
  await button(ana, "Remove them").click();
  await cy.getByText("The host removed you").waitFor();
  await cy.reload();
  await waitForStatus(cy, "removed");
  await checkAll(cy);
  await button(ana, "Resume").click();
  await tv.locator(".paused").waitFor({ state: "detached" });
  await finish(ana, di);
  await backToLobby(ana);

  // Third game: the host leaves in the middle of it.
  await pickGame(ana, "identity-crisis");
  await button(ana, "Start").click();
  await button(ana, "Skip").click();
  await waitForGame(ana);
  await useMenu(ana, "Leave");
  await button(ana, "Leave the party").click();
  await tv.getByText("Bo is now the host.").waitFor();
  assert.deepEqual(names(await finish(bo, di)), ["Ana", "Bo", "Di", "Gizmo", "Widget"]);

  await useMenu(bo, "End the party");
  await button(bo, "Show the final standings").click();
  await tv.getByText("Final standings, after 3 games").waitFor();
  await checkAll(tv);
  for (const name of ["Bo", "Di", "Widget", "Gizmo"]) {
    const row = tv.locator("[data-rank]", { hasText: name });
    assert.equal(Number(await row.getAttribute("data-score")), totals.get(name));
  }
  assert.equal(await tv.locator("[data-rank]").count(), 4);
  await button(bo, "New party").click();
  await expectPlayers(tv, ["Bo", "Di", "Widget", "Gizmo"]);
});

test("the host locks the room, names a spectator, seats a watcher and hands over", async (t) => {
  const world = await setUp(t);
  const { host, code } = await playGame(world, "pixel-pushers", { bots: 1 });
  const bo = await world.phone();
  await useMenu(host, "Lock room");
  await host.locator(".room-code .icon").waitFor();
  await bo.goto(`./#${code}`);
  await bo.getByText("The host has locked this room.").waitFor();
  await useMenu(host, "Unlock room");
  await host.locator(".room-code .icon").waitFor({ state: "detached" });
  await bo.goto("./");
  await joinParty(bo, code, "Bo", { watch: true });
  await bo.locator(".who").getByText("Watching").waitFor();
  await bo.getByText("You play once the host makes you a player.").waitFor();

  await manage(host, "Bo", "Make a spectator", "Show them every secret");
  await host.getByText("Bo can now see every secret").waitFor();
  await openChat(bo);
  await bo.getByText("Chat is closed").waitFor();
  assert.equal(await messageField(bo).count(), 0);

  await useMenu(host, "Call it off");
  await bo.getByText("Nobody scores.").waitFor();
  await backToLobby(host);
  await manage(host, "Bo", "Make a player");
  await manage(host, "Widget", "Remove");
  await manage(host, "Bo", "Make the host", "Hand over");
  await button(bo, "Start").waitFor();
  await useMenu(host, "Change name");
  await host.getByLabel("Your name").fill("Anabel");
  await button(host, "Save").click();
  await expectPlayers(bo, ["Anabel", "Bo"]);
});

test("a room plays its own content, and is told which rows were skipped", async (t) => {
  const world = await setUp(t);
  const host = await world.phone();
  const tv = await world.tv();
  await openBigScreen(tv, await createParty(host));
  await addBots(host, 2);
  await pickGame(host, "ranking-file");
  await button(host, "Settings").click();
  await button(host, "Own content").click();

  await host.getByText("A sheet needs the columns name, items.").waitFor();
  await host.getByText("Pets, Cat; Dog").waitFor();
  const buffer = Buffer.from("Colour,Shape\nred,round\n");
  await host
    .getByLabel("choose a CSV")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await host.getByText("That cannot be used").waitFor();
  const workbook = fileURLToPath(new URL("../fixtures/categories.xlsx", import.meta.url));
  await host.getByLabel("choose a CSV").setInputFiles(workbook);
  await host.getByText("You have 4 entries").waitFor();

  const rows = [1, 2, 3, 4, 5, 6].map((n) => `Office snack ${n}\ta; b; c; d; e; f; g\teasy`);
  const others = ["Pets\tcat; dog; rat\ttricky", "Meals\tlunch; tea; supper"];
  const sheet = ["Name\tItems\tDifficulty", ...rows, ...others].join("\n");
  await host.getByLabel("Paste spreadsheet").fill(sheet);
  await button(host, "Use this").click();
  await host.getByText("You have 7 entries").waitFor();
  const note = { hasText: 'too few to be played: "Meals"' };
  await host.locator(".sheet li", note).waitFor();
  await host.getByText(/row 8, column C/).waitFor();
  await checkAccessibility(host);
  await tv.getByText("Own content: 7 entries").waitFor();

  await host.getByLabel("Keep the built-in").check();
  await host.getByText("An upload adds to yours").waitFor();
  await host.reload();
  await host.locator("main li", note).waitFor();
  await button(host, "Settings").click();
  await button(host, "Own content").click();
  await host.getByRole("switch", { name: "Keep the built-in", checked: true }).waitFor();
  await button(host, "Close").click();
  await startGame(host);
  await tv.locator(".game").getByText("Office snack").first().waitFor();
});
