// The party on the smallest screens, on a crowded TV, and with no pointer.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addBots,
  button,
  checkAccessibility,
  createParty,
  joinParty,
  openBigScreen,
  setUp,
  useMenu,
  waitForGame,
  waitForPhase,
  waitForResults,
} from "./harness.mjs";
import {
  checkFits,
  checkNothingToScroll,
  messageField,
  openChat,
  person,
  say,
} from "./party-steps.mjs";

const WIDEST_NAME = "W".repeat(20);

const isUncovered = (part) =>
  part.evaluate((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

/** Gives each match that ends five awards, shared by more and more of the players. */
function addAwards(socket) {
  socket.connectToServer().onMessage((data) => {
    const message = typeof data === "string" && JSON.parse(data);
    const results = message?.room?.last?.[0]?.results;
    if (!results) return socket.send(data);
    results.awards = [1, 2, 3, 4, 8].map((winners) => ({
      title: `Shared by ${winners}`,
      description: "Was closest to the group, round after round",
      seats: [...Array(winners).keys()],
    }));
    socket.send(JSON.stringify(message));
  });
}

test("every phase fits 320 px, 400 % zoom, and a TV with sixteen players", async (t) => {
  const world = await setUp(t);
  const host = await world.laptop({ viewport: { width: 320, height: 256 } });
  const guest = await world.phone({ viewport: { width: 320, height: 568 } });
  const tv = await world.tv({ viewport: { width: 1280, height: 720 } });
  await tv.routeWebSocket(/socket/, addAwards);
  const check = async (phase) => {
    await Promise.all([host, guest, tv].map((page) => waitForPhase(page, phase)));
    await Promise.all([checkFits(host), checkFits(guest), checkFits(tv), checkNothingToScroll(tv)]);
  };
  await guest.goto("./");
  await button(guest, "Join").waitFor();
  await checkFits(guest);
  const code = await createParty(host, WIDEST_NAME);
  await joinParty(guest, code, WIDEST_NAME.replaceAll("W", "M"));
  await openBigScreen(tv, code);
  await addBots(host, 14);
  await openChat(guest);
  const [toast] = await Promise.all([
    host.locator(".toast.chat").boundingBox(),
    say(guest, "W".repeat(200)),
  ]);
  assert.ok(toast.y >= 44 && toast.height < 60, "a long line keeps off the bar, and is cut short");
  await tv.locator(".chat-line").waitFor();
  assert.ok(await isUncovered(tv.locator(".chat-line .from")));
  await check("WAITING");
  const { height } = await person(tv, WIDEST_NAME).locator("bdi").boundingBox();
  assert.ok(height < 40, "a name of one word is on one line");
  for (const sheet of ["Invite", "Settings", "Menu"]) {
    await button(host, sheet).click();
    await checkFits(host);
    await button(host, "Close").click();
  }
  await button(host, "Call a vote").click();
  await host.locator("[data-vote=ranking-file]").click();
  await check("VOTING");
  assert.ok(await isUncovered(guest.getByText("1 of 2 voted")));
  await button(host, "Close the vote").click();
  await check("GAME_SETTINGS");
  await button(host, "Start").click();
  await check("INSTRUCTIONS");
  await button(host, "Skip").click();
  await waitForGame(host);
  await useMenu(host, "End the match");
  await check("ROUND_RESULTS");
  const winners = await tv.locator(".award .seat-tag").all();
  assert.deepEqual(await Promise.all(winners.map(isUncovered)), Array(18).fill(true));
  await useMenu(host, "End the party");
  await button(host, "Show the final standings").click();
  await check("FINAL_STANDINGS");
  await button(host, "New party").click();
  await check("WAITING");
});

test("a party can be run by keyboard alone, and redrawing disturbs no typing", async (t) => {
  const world = await setUp(t);
  const page = await world.laptop({ reducedMotion: "no-preference" });
  const { keyboard } = page;
  const hasFocus = (target) => target.evaluate((it) => it === document.activeElement);
  const tabTo = async (target) => {
    for (let presses = 0; !(await hasFocus(target)); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${target}`);
      await keyboard.press("Tab");
    }
  };
  const press = async (name) => {
    await tabTo(button(page, name));
    await keyboard.press("Enter");
  };

  await page.goto("./");
  await tabTo(page.getByLabel("Your name"));
  await keyboard.type("Ana");
  await press("Host a party");
  await press("Add a bot");
  await page.getByText("Widget").waitFor();
  assert.ok(await hasFocus(button(page, "Add a bot")));

  await press("Settings");
  await tabTo(page.getByRole("slider", { name: "Levels" }));
  await keyboard.press("ArrowRight");
  await keyboard.press("ArrowRight");
  await page.getByText("Levels: 5").waitFor();
  await keyboard.press("Escape");
  assert.ok(await hasFocus(button(page, "Settings")));

  await press("Mute");
  assert.equal(await button(page, "Mute").getAttribute("aria-pressed"), "true");
  await press("Chat");
  await keyboard.type("half a");
  await joinParty(await world.phone(), new URL(page.url()).hash.slice(1), "Bo", { watch: true });
  await page.getByText("1 in the audience").waitFor();
  await keyboard.type(" thought");
  assert.equal(await messageField(page).inputValue(), "half a thought");
  await keyboard.press("Escape");

  await press("Start");
  await press("Ready!");
  await waitForGame(page);
  await press("Chat");
  await keyboard.press("End");
  await keyboard.type(", was sad");
  assert.equal(await messageField(page).inputValue(), "half a thought, was sad");
  await keyboard.press("Escape");
  await press("Menu");
  await press("End the match");
  await press("End it now");
  await waitForResults(page);
  await press("Continue");
  await waitForPhase(page, "WAITING");

  const moving = () => page.evaluate(() => document.getAnimations().length);
  assert.ok((await moving()) > 0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await moving(), 0);
  await checkAccessibility(page);
});
