import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  createParty,
  joinParty,
  openBigScreen,
  setUp,
  startGame,
  useMenu,
  waitForResults,
  waitForStatus,
} from "./harness.mjs";
import { expectPlayers, messageField, openChat, say } from "./party-steps.mjs";
import { startProxy } from "./proxy.mjs";

const NAMES = ["<img src=x onload=f>", "O'Brien & Søn", "李雷", "👨‍👩‍👧‍👦"];
const MESSAGES = ["<img src=x onerror=alert(1)>", ...NAMES, "&amp;  two  spaces", "שלום, world"];

test("names and chat show exactly as typed", async (t) => {
  const world = await setUp(t);
  const tv = await world.tv();
  const host = await world.phone();
  const code = await createParty(host, NAMES[0]);
  await openBigScreen(tv, code);
  let guest;
  for (const name of NAMES.slice(1)) {
    guest = await world.phone();
    await joinParty(guest, code, name);
    assert.equal(await guest.locator(".who").innerText(), name);
  }
  await expectPlayers(tv, NAMES);

  await openChat(host);
  for (const text of MESSAGES) await say(host, text);
  await openChat(guest);
  await guest
    .locator(".chat-line")
    .nth(MESSAGES.length - 1)
    .waitFor();
  assert.deepEqual(await guest.locator(".chat-line .text").allInnerTexts(), MESSAGES);
  assert.equal(await guest.locator(".chat-line .from").first().innerText(), NAMES[0]);
  await button(host, "Close").click();
  await guest.reload();
  await button(guest, "Chat").waitFor();

  await startGame(host);
  await useMenu(host, "End the match");
  assert.deepEqual((await waitForResults(tv)).map(({ name }) => name).sort(), NAMES.toSorted());
  for (const page of [tv, host, guest]) assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("text that is refused is explained, and is not lost", async (t) => {
  const world = await setUp(t);
  const network = await startProxy(t, world.server);
  const page = await world.phone({ baseURL: network.url });
  await page.goto("./#ZZZ222");
  await page.getByText("There is no room with that code.").waitFor();
  await button(page, "Back to the start").click();

  await page.getByLabel("Your name").fill(MESSAGES[0]);
  await button(page, "Host a party").click();
  await page.getByText("A name needs 1 to 20 characters.").waitFor();
  assert.equal(await page.getByLabel("Your name").inputValue(), MESSAGES[0]);
  await page.getByLabel("Your name").fill("Ana");
  await button(page, "Join").click();

  await openChat(page);
  for (const [length, why] of [
    [201, "A message needs 1 to 200 characters."],
    [20_000, "A message may be at most"],
  ]) {
    await say(page, "a".repeat(length));
    await page.getByText(why).waitFor();
    assert.equal((await messageField(page).inputValue()).length, length);
  }
  await waitForStatus(page, "playing");
  network.goDown();
  await say(page, "short");
  await page.locator(".unsent").getByText("short").waitFor();
  network.comeBack();
  await page.locator(".unsent").waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".chat-line .text").allInnerTexts(), ["short"]);
});
