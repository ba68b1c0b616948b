// Things that people do and see in a party, beyond what the harness has.

import assert from "node:assert/strict";
import { button, waitForPhase } from "./harness.mjs";

export const person = (page, name) => page.locator(`[data-member]:has(bdi:text-is("${name}"))`);

/** Waits for the lobby to list exactly these players. */
export async function expectPlayers(page, names) {
  const shown = (names) => {
    const all = [...document.querySelectorAll("main .players bdi")].map((one) => one.textContent);
    return JSON.stringify(all) === JSON.stringify(names);
  };
  await page.waitForFunction(shown, names);
}

/** The host opens someone's sheet from the menu, and presses these buttons in turn. */
export async function manage(host, name, ...buttons) {
  await button(host, "Menu").click();
  const sheet = host.getByRole("dialog");
  await person(sheet, name).getByRole("button").click();
  for (const label of buttons) await button(sheet, label).click();
}

/** On a slow machine the results may have left the screen by themselves. */
export async function backToLobby(host) {
  await button(host, "Continue").evaluateAll(([found]) => found?.click());
  await waitForPhase(host, "WAITING");
}

export const messageField = (page) => page.getByRole("textbox", { name: "Message" });
export const openChat = (page) => page.getByRole("button", { name: /^Chat/ }).click();

/** With the chat open. */
export async function say(page, text) {
  await messageField(page).fill(text);
  await messageField(page).press("Enter");
}

/** Fails if the page scrolls sideways, or a control or a name is cut off at its edge. */
export async function checkFits(page) {
  const outside = await page.evaluate(() => {
    const { clientWidth, scrollWidth } = document.documentElement;
    const parts = document.querySelectorAll("#app :is(button, input, a, h1, bdi, .card, .code)");
    const sticksOut = (part) => {
      const { left, right } = part.getBoundingClientRect();
      return left < -1 || right > clientWidth + 1;
    };
    const cut = [...parts].filter(sticksOut).map((part) => part.outerHTML.slice(0, 120));
    return scrollWidth > clientWidth ? ["the page", ...cut] : cut;
  });
  assert.deepEqual(outside, []);
}

/** Nobody can scroll a TV. */
export async function checkNothingToScroll(tv) {
  const hidden = await tv.locator(".content").evaluate((it) => it.scrollHeight - it.clientHeight);
  assert.ok(hidden <= 1, `${hidden} px are below the edge of the big screen`);
}
