import assert from "node:assert/strict";
import { test } from "node:test";
import { replayed, showStill } from "./action.mjs";
import { button, checkAccessibility, setUp, waitForResults } from "./harness.mjs";
import { seatEveryone, sentBefore, tabTo } from "./secrets.mjs";

const row = (page, item) =>
  page.locator(".sorter button").filter({ has: page.getByText(item, { exact: true }) });

async function orderOn(page) {
  await page.locator(".sorter").waitFor();
  return page.locator(".sorter bdi").allTextContents();
}

/** Puts a finger on one item and slides it onto another. Returns a way to lift it. */
async function drag(page, item, onto) {
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  const from = middle(await row(page, item).boundingBox());
  const to = middle(await row(page, onto).boundingBox());
  await send("touchStart", from);
  await send("touchMove", { x: from.x, y: (from.y + to.y) / 2 });
  await send("touchMove", to);
  await row(page, item).getByText(/^\d$/).and(page.locator(".held *")).waitFor();
  return () => send("touchEnd");
}

async function sortByTaps(page, wanted) {
  for (const [index, item] of wanted.entries()) {
    const there = (await orderOn(page))[index];
    if (there === item) continue;
    await row(page, item).tap();
    await row(page, there).tap();
  }
  await button(page, "Lock in").tap();
}

async function sortByKeys(page, wanted) {
  for (const item of wanted) {
    await tabTo(row(page, item));
    await page.keyboard.press("End");
  }
  await tabTo(button(page, "Lock in"));
  await page.keyboard.press("Enter");
}

/** Each different order of `items` that is anywhere in what a page got before the first results. */
function ordersSent(page, items) {
  const found = new Set();
  const search = (value) => {
    if (typeof value !== "object" || value === null) return;
    if (value.length === items.length && items.every((_, index) => value.includes(index + 1))) {
      found.add(items.map((_, index) => items[value.indexOf(index + 1)]).join());
    }
    Object.values(value).forEach(search);
  };
  search(sentBefore(page, ({ phase }) => phase === "RESULTS_REVEAL"));
  return [...found];
}

test("Ranking File is played by touch and by keyboard, and keeps each order secret", async (t) => {
  const settings = { totalRounds: 2, rankingDuration: 90, itemsPerCategory: 4 };
  const { ana, bo, cy, di, eve, tv, joinLate } = await seatEveryone(
    await setUp(t),
    "ranking-file",
    settings,
  );
  const [anas, bos, cys] = await Promise.all([ana, bo, cy].map(orderOn));
  const items = await tv.locator(".stickers li").allTextContents();
  const dragged = [...anas.slice(1), anas[0]];
  const swapped = [bos[2], bos[1], bos[0], bos[3]];
  const nudged = [cys[1], cys[0], cys[2], cys[3]];

  await t.test("a latecomer waits for the next round", async () => {
    await joinLate();
    await di.getByText("You play from the next round.").waitFor();
  });

  await t.test("axe finds nothing serious in anyone's round", async () => {
    for (const page of [ana, di, eve, tv]) await checkAccessibility(page);
  });

  await t.test("a drag and a half-made swap outlast another player's move", async () => {
    const lift = await drag(ana, anas[0], anas[3]);
    await row(bo, bos[0]).tap();
    await tabTo(row(cy, cys[0]));
    await cy.keyboard.press("ArrowDown");
    await tabTo(button(cy, "Lock in"));
    await cy.keyboard.press("Enter");
    for (const page of [ana, bo]) await page.getByText("1 of 3 locked in").waitFor();
    await lift();
    await ana.locator(".held").waitFor({ state: "detached" });
    await row(bo, bos[2]).tap();
    assert.deepEqual(await Promise.all([ana, bo, cy].map(orderOn)), [dragged, swapped, nudged]);
  });

  await t.test("an order that is not locked in outlasts a reload", async () => {
    const live = eve.locator(".live > li").first().locator("ol");
    await live.filter({ hasText: dragged.join("") }).waitFor();
    await ana.reload();
    assert.deepEqual(await orderOn(ana), dragged);
  });

  await t.test("the results put one's own order beside the group's", async () => {
    for (const page of [ana, bo]) await button(page, "Lock in").tap();
    const [own] = await Promise.all([
      ana
        .locator(".mine bdi")
        .first()
        .waitFor()
        .then(() => ana.locator(".mine bdi").allTextContents()),
      tv
        .locator(".entry.pop")
        .nth(items.length - 1)
        .waitFor()
        .then(() => checkAccessibility(tv)),
    ]);
    assert.deepEqual(own, dragged);
    await checkAccessibility(ana);
  });

  await t.test("until then a player was sent only their own order, and the spectator all", () => {
    const sent = (page) => ordersSent(page, items);
    assert.deepEqual(sent(bo), [bos.join(), swapped.join()]);
    assert.deepEqual(sent(cy), [cys.join(), nudged.join()]);
    assert.deepEqual([sent(di), sent(tv)], [[], []]);
    for (const order of [dragged, swapped, nudged]) assert.ok(sent(eve).includes(order.join()));
  });

  await t.test(
    "four who agree each get full marks, and the match reaches its results",
    async () => {
      await eve.close();
      const wanted = (await orderOn(di)).sort();
      await Promise.all([
        ...[ana, bo, di].map((page) => sortByTaps(page, wanted)),
        sortByKeys(cy, wanted),
      ]);
      const results = await waitForResults(tv);
      assert.deepEqual(results.at(-1), { rank: 4, name: "Di", score: 300 });
      for (const page of [ana, bo, cy]) assert.deepEqual(await waitForResults(page), results);
    },
  );
});

test("the screen shows ties, idlers and latecomers, and long rows drag by their text", async (t) => {
  const page = await (await setUp(t)).phone({ viewport: { width: 320, height: 568 } });
  const settings = { totalRounds: 2, itemsPerCategory: 3, rankingDuration: 20 };
  const start = { game: "ranking-file", seed: 1, players: ["Ana", "Bo", "Cy"], settings };
  const inPhase = (views, wanted) => views.findLast(({ phase }) => phase === wanted);
  const show = (view, seat) => showStill(page, "ranking-file", { view, seat, time: view.endsAt });

  // Ana and Bo each turn the order that Cy was dealt, so that all three means are equal.
  const dealt = replayed([start], 2).views[0].myRanking;
  const arrange = (seat) => {
    const ranking = dealt.map((place) => ((place + seat) % 3) + 1);
    return { at: 4000, seat, input: { type: "RF_UPDATE_RANKING", ranking } };
  };
  const journal = [start, arrange(0), arrange(1), { at: 40_000, join: "Di" }];
  const results = replayed(journal).views.find(({ phase }) => phase === "RESULTS_REVEAL");
  await show(results, 0);
  await page.locator(".board li", { hasText: "Cy" }).getByText("No answer").waitFor();
  assert.equal(await page.getByText("No answer").count(), 1);
  assert.deepEqual(await page.locator(".place").allTextContents(), ["=1", "=1", "=1"]);

  const late = replayed(journal, 3).views;
  await show(inPhase(late, "RANKING"), 3);
  await page.getByText("This is the last round").waitFor();
  await show(late.at(-1), 3);
  await page.getByText("You came too late").waitFor();
  assert.equal(await page.locator(".board li").count(), 3);

  const view = inPhase(replayed(journal).views, "RANKING");
  view.category.items = view.category.items.map(
    (item) => `${item}, ${"and more ".repeat(6)}besides`,
  );
  await show(view, 0);
  const [first, second, third] = await orderOn(page);
  const lift = await drag(page, first, third);
  await lift();
  await page.waitForFunction(() => window.still.sent.length > 0);
  const { ranking } = await page.evaluate(() => window.still.sent.at(-1));
  assert.ok(
    ranking[view.category.items.indexOf(first)] > ranking[view.category.items.indexOf(second)],
  );
});
