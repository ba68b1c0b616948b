import assert from "node:assert/strict";
import { test } from "node:test";
import {
  findPlayer,
  holdFinger,
  installFinder,
  middleOf,
  opening,
  replayed,
  showStill,
  waitForGamePhase,
  waitForMove,
} from "./action.mjs";
import { startClimbing } from "./climber.mjs";
import {
  button,
  checkAccessibility,
  createParty,
  joinParty,
  pickGame,
  recordTraffic,
  setUp,
  startGame,
  useMenu,
  waitForResults,
} from "./harness.mjs";

const SLOW_WITH_MANY_ADS = {
  baseScrollSpeed: 0.5,
  maxScrollSpeed: 1.5,
  maxSurvival: 240,
  maxConcurrentAds: 5,
  fakeXChance: 0.8,
};
/** Ads go to players at random. */
const AD_WAIT = { timeout: 120_000 };

test("players climb by keys and by touch, close an ad and fall for one", async (t) => {
  const world = await setUp(t);
  const phone = await world.phone();
  const laptop = await world.laptop({ viewport: { width: 800, height: 480 } });
  const traffic = recordTraffic(phone);
  await phone.addInitScript(installFinder);
  await laptop.addInitScript(installFinder, "#4cc9ff");
  await joinParty(laptop, await createParty(phone, "Ana"), "Bo");
  await phone.locator(".players [data-member]").nth(1).waitFor();
  await pickGame(phone, "scroll-soul", SLOW_WITH_MANY_ADS);
  await startGame(phone);

  /** `run` holds a control down, and returns what lets it go. */
  const runAndJump = async (page, run, jump) => {
    await waitForGamePhase(page, "ACTIVE");
    const start = await findPlayer(page);
    const stop = await run();
    await waitForMove(page, start, "x", 15);
    await stop();
    const ground = await findPlayer(page);
    await jump();
    await waitForMove(page, ground, "y", -15);
    await page.evaluate(startClimbing);
  };
  const byTouch = async () => {
    const right = await middleOf(phone.locator(".key.right"));
    const jump = await middleOf(phone.locator(".key.jump"));
    await runAndJump(
      phone,
      () => holdFinger(phone, right),
      () => phone.touchscreen.tap(jump.x, jump.y),
    );
    // Outside the little cross as the server knows it, but within a finger's reach.
    await button(phone, "Close ad")
      .last()
      .tap({ position: { x: 6, y: 6 }, ...AD_WAIT });
  };
  const byKeys = async () => {
    const { keyboard } = laptop;
    const run = () => keyboard.down("ArrowRight").then(() => () => keyboard.up("ArrowRight"));
    await runAndJump(laptop, run, () => keyboard.press("Space"));
    const real = await button(laptop, "Close ad").last().getAttribute("aria-keyshortcuts", AD_WAIT);
    await keyboard.press(real === "1" ? "2" : "1");
    await laptop.locator(".notice", { hasText: "Tricked!" }).waitFor();
  };
  await Promise.all([byTouch(), byKeys()]);

  await useMenu(phone, "End the match");
  assert.deepEqual(await waitForResults(laptop), await waitForResults(phone));
  const events = traffic.received.flatMap(({ events }) => events ?? []);
  assert.equal(events.filter(({ reason }) => reason === "correct").length, 1);
  const tricked = events.filter(({ type }) => type === "SC_AD_TRICKED");
  assert.deepEqual(
    tricked.map(({ seat }) => seat),
    [1],
  );
});

test("an ad answers to keys and fingers, and each effect is named", async (t) => {
  const page = await (await setUp(t)).phone({ viewport: { width: 320, height: 568 } });
  const { view, frame } = opening("scroll-soul");
  const show = (changes) =>
    showStill(page, "scroll-soul", { view: { ...view, phase: "ACTIVE", ...changes }, frame });
  const ad = {
    targetSeat: 0,
    template: { headline: "<b>WIN</b>", body: "Or not.", style: "flashy" },
    frame: { x: 100, y: 100, width: 260, height: 160 },
    realCloseButton: { x: 338, y: 238, width: 12, height: 12 },
    fakeCloseButton: { x: 218, y: 110, width: 24, height: 24 },
    expiresAt: 5000,
  };
  await show({ ads: { own: ad, other: { ...ad, targetSeat: 1 } } });
  await checkAccessibility(page);
  await page.keyboard.press("2");
  await button(page, "Close ad").press("Enter");
  await page.keyboard.press("1");
  await button(page, "Close and win!").tap();
  await page.getByText("<b>WIN</b>").tap();
  const sent = await page.evaluate(() => window.still.sent);
  const real = [344, 244];
  const fake = [230, 122];
  const body = [230, 180];
  assert.deepEqual(
    sent.map(({ clickPosition: { x, y } }) => [x, y]),
    [real, real, fake, fake, body],
  );

  const effects = {
    obscure: /Before you land/,
    push: /Push/,
    slow: /half speed/,
    invert: /Left is right/,
  };
  for (const [activeEffect, text] of Object.entries(effects)) {
    const own = { ...view.players[0], activeEffect, effectEndsAt: 2000 };
    await show({ players: view.players.with(0, own) });
    assert.match(await page.locator(".action-overlay").textContent(), text);
    assert.equal(await page.locator(".notice count-down").textContent(), "2");
  }
  await show({ players: view.players.with(0, { ...view.players[0], isAlive: false, score: 125 }) });
  await page.getByText("125 points").waitFor();
  await page.locator(".key.jump").waitFor({ state: "hidden" });

  await t.test("Space presses a focused button, until the player steers or clicks", async () => {
    await show({});
    await page.locator(".top-bar").evaluate((bar) => {
      const resume = Object.assign(document.createElement("button"), { textContent: "Resume" });
      resume.onclick = () => window.still.steered.push({ isPress: true });
      bar.append(resume);
    });
    const space = async () => {
      await page.evaluate(() => window.still.steered.splice(0));
      await page.keyboard.press("Space");
      return page.evaluate(() => window.still.steered[0]);
    };
    await button(page, "Resume").focus();
    assert.deepEqual(await space(), { isPress: true });
    await page.keyboard.press("ArrowLeft");
    assert.equal((await space()).jump, true);
    await button(page, "Resume").click();
    assert.equal((await space()).jump, true);
  });

  await t.test("a replay has no touch buttons", async () => {
    await page.locator(".key.jump").waitFor();
    await page.addStyleTag({
      url: await page.evaluate(
        () => new URL("../replay/style.css", document.querySelector("script[src]").src).href,
      ),
    });
    await page.locator(".shell").evaluate((shell) => shell.classList.add("replay"));
    await page.locator(".key.jump").waitFor({ state: "hidden" });
  });

  await t.test("the end tells the loser so, and lists the final scores best first", async () => {
    const { views, frames } = replayed([
      { game: "scroll-soul", seed: 7, players: ["Ana", "Bo"] },
      { at: 7900, seat: 1, input: { type: "SC_MOVE", dx: 0, jump: true } },
    ]);
    await showStill(page, "scroll-soul", { view: views[0], frame: frames[0] });
    await page.locator(".action-banner", { hasText: "for 20 points" }).waitFor();
    await showStill(page, "scroll-soul", { view: views.at(-1), frame: frames.at(-1) });
    assert.match(await page.locator(".action-banner").textContent(), /You're toast!Bo.*outlasted/);
    const rows = await page.locator(".action-roster li").allTextContents();
    assert.deepEqual(rows, ["Bo275", "Anaout125"]);
  });

  await t.test("the spectator sees whose ad it is", async () => {
    const ads = { other: { ...ad, targetSeat: 1, effect: "slow" } };
    await showStill(page, "scroll-soul", { view: { ...view, ads }, frame, seat: null });
    assert.match(await page.locator(".ad").textContent(), /Bo<b>WIN<.b>.*slowed/);
  });
});
