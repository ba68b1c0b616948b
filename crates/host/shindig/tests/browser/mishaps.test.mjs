// A host with clumsy thumbs, and a player whose phone dies.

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
import { backToLobby, expectPlayers, manage, person } from "./party-steps.mjs";

/** Near its right end, which is where a sheet's "yes" comes up. */
async function spotOn(target) {
  await target.click({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  return [x + width - 30, y + height / 2];
}

/** Two real touches, sent together so that a busy machine cannot draw them apart. */
async function doubleTap(page, name) {
  const spot = await spotOn(button(page, name));
  await Promise.all([page.touchscreen.tap(...spot), page.touchscreen.tap(...spot)]);
  return spot;
}

const buttonsAt = (page, spot) =>
  page.evaluate((spot) => {
    const buttons = document.elementsFromPoint(...spot).filter((it) => it.matches("button"));
    return buttons.map((it) => it.textContent);
  }, spot);

const shapeIn = (part) => part.locator(".badge").first().getAttribute("data-shape");

test("no slip does lasting harm, and a lost player is waited for, marked and let back in", async (t) => {
  const world = await setUp(t);
  const [ana, bo, spare] = await Promise.all([world.phone(), world.phone(), world.phone()]);
  const tv = await world.tv({ viewport: { width: 640, height: 360 } });
  const sheet = ana.getByRole("dialog");
  const code = await createParty(ana);
  await addBots(ana, 1);
  await Promise.all([joinParty(bo, code, "Bo"), openBigScreen(tv, code)]);
  const shape = await shapeIn(person(tv, "Bo"));

  await t.test("a name that is refused keeps its sheet, until a tap outside", async () => {
    await useMenu(ana, "Change name");
    for (const name of ["", "A".repeat(21)]) {
      await ana.getByLabel("Your name").fill(name);
      await button(ana, "Save").click();
      await ana.getByText("A name needs 1 to 20 characters.").waitFor();
      assert.equal(await ana.getByLabel("Your name").inputValue(), name);
    }
    await ana.touchscreen.tap(20, 200);
    await sheet.waitFor({ state: "hidden" });
    await expectPlayers(tv, ["Ana", "Widget", "Bo"]);
  });

  await t.test("a double tap does not pass a question, and a bar can be lifted", async () => {
    await manage(ana, "Bo");
    const spot = await doubleTap(ana, "Remove");
    assert.deepEqual(await buttonsAt(ana, spot), ["Remove them"]);
    await button(ana, "Remove them").click();
    await bo.getByText("The host removed you").waitFor();
    await useMenu(ana, "Left or removed");
    await button(ana, "Lift the bar").click();
    await ana.getByText("Bo may join again.").waitFor();
    await button(bo, "Try again").click();
    await manage(ana, "Widget", "Remove");
    await expectPlayers(tv, ["Ana", "Bo"]);
  });

  await t.test("a new phase is not under the finger that called it", async () => {
    const spot = await spotOn(button(ana, "Start"));
    await ana.evaluate((spot) => {
      const look = () => {
        window.underFinger ??= document.elementFromPoint(...spot).className;
      };
      new MutationObserver(look).observe(app.firstChild, { childList: true });
    }, spot);
    await ana.touchscreen.tap(...spot);
    await waitForPhase(ana, "INSTRUCTIONS");
    assert.deepEqual(await buttonsAt(ana, spot), ["Ready!"]);
    assert.equal(await ana.evaluate(() => window.underFinger), "tap-shield");
    await button(ana, "Skip").click();
    await waitForGame(tv);
  });

  const seatOnTv = tv.locator(".game .seat-tag", { hasText: "Bo" });
  await t.test("every screen says who is missed, and marks the bot that stands in", async () => {
    assert.equal(await shapeIn(seatOnTv), shape);
    await bo.context().close();
    await useMenu(ana, "Lock room");
    await ana.locator(".room-code .icon").waitFor();
    await spare.goto(`./#${code}`);
    await spare.getByLabel("Your name").fill("Bo again");
    await checkAccessibility(spare);
    await button(spare, "Knock").click();
    for (const page of [ana, tv]) {
      await page
        .locator(".paused")
        .getByText(/Waiting for .Bo. to come back/)
        .waitFor();
      await page.getByText(/A bot takes over in \d+ s/).waitFor();
    }
    await button(ana, "Let a bot play now").click();
    await seatOnTv.locator(".stand-in").waitFor();
    await tv.locator(".paused").waitFor({ state: "detached" });
  });

  await t.test("a place is given back through a locked door, after naming both", async () => {
    await manage(ana, "Bo", "They are back on a new device", "Bo again");
    await sheet.getByText("Bo again becomes Bo").waitFor();
    await button(ana, "Give them the place").click();
    await waitForGame(spare);
    assert.equal(await shapeIn(spare.locator(".who")), shape);
    await seatOnTv.locator(".stand-in").waitFor({ state: "detached" });
  });

  await t.test("an early end is nobody's win", async () => {
    await useMenu(ana, "End the match");
    await waitForResults(tv);
    assert.equal(await tv.locator("h1").textContent(), "Ended early");
    assert.equal(await tv.locator(".confetti, .podium").count(), 0);
    assert.equal(await shapeIn(tv.locator("[data-rank]", { hasText: "Bo" })), shape);
  });

  await t.test("a place given back after a match brings that match with it", async () => {
    await useMenu(ana, "Unlock room");
    await spare.context().close();
    const third = await world.phone();
    await joinParty(third, code, "Bo once more");
    await backToLobby(ana);
    await manage(ana, "Bo", "They are back on a new device", "Bo once more", "Give them the place");
    await button(third, "Last match").click();
    await third.locator("[data-rank]", { hasText: "Bo" }).getByText("(you)").waitFor();
    const link = third.getByRole("link", { name: "Details and replay" });
    await third.goto(await link.getAttribute("href"));
    await third.getByText("Watch the replay").waitFor();
  });
});

test("a lone host who leaves the page to send the link is still the host", async (t) => {
  const world = await setUp(t);
  const ana = await world.phone();
  const bo = await world.phone();
  const code = await createParty(ana);
  await ana.goto("about:blank");
  await joinParty(bo, code, "Bo");
  await person(bo, "Bo").getByText("Stand-in host").waitFor();
  await ana.goto(`./#${code}`);
  await button(ana, "Start").waitFor();
  await button(bo, "Start").waitFor({ state: "detached" });
});
