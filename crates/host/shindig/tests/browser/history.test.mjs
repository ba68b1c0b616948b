import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { findPlayer, installFinder } from "./action.mjs";
import { BINARY, button, checkAccessibility, setUp } from "./harness.mjs";
import { fetchAs, playMatches, replayDownload } from "./history-steps.mjs";
import { checkFits } from "./party-steps.mjs";
import { until } from "./wait.mjs";

const NAME = "<img src=x onload=f>";
const GAMES = {
  "identity-crisis": { until: "VOTE_RESULTS", heading: "Who was who" },
  "ranking-file": { until: "RESULTS_REVEAL", heading: "Round 1" },
  "pixel-pushers": { until: 7000, heading: "Level 1" },
  "scroll-soul": { until: 7000, heading: "The climb" },
  "token-race": { until: 7000, bots: 1, heading: "The race" },
};
const CALLED_OFF = 17;
/** Someone who stands still in this Scroll Soul is soon out, which ends it. */
const SOON_OVER = { bots: 1, settings: { baseScrollSpeed: 2 }, until: 600_000 };

const link = (page, name) => page.getByRole("link", { name });
const settled = (page) => page.locator('.found[aria-busy="false"]').waitFor();
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });

async function listed(page) {
  await settled(page);
  return page.locator(".matches a").evaluateAll((rows) => rows.map(({ hash }) => hash.slice(1)));
}

async function check(page) {
  await checkAccessibility(page);
  await checkFits(page);
  assert.equal(await page.locator("img[src=x]").count(), 0);
}

/** Moves the replay's slider, and returns what the game then shows: its text, or its picture. */
async function showAt(page, time) {
  await page.getByRole("slider").fill(String(time));
  await page.locator(".game > *").first().waitFor();
  return page.locator(".game").evaluate(async (game) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return game.querySelector("canvas")?.toDataURL() ?? game.textContent;
  });
}

const identitiesIn = (log) =>
  log.initialState.identityAssignments.map((card) => card.assignedIdentity);
const timeOn = async (page) => Number(await page.getByRole("slider").inputValue());

test("history, leaderboards and replays", async (t) => {
  const world = await setUp(t);
  const ana = await world.phone({ viewport: { width: 320, height: 568 } });
  const cy = await world.phone({ viewport: { width: 320, height: 568 } });
  const eve = await world.laptop();

  await t.test("before any match, both pages say so", async () => {
    await ana.goto("leaderboards");
    await ana.getByText("Nobody yet").waitFor();
    await link(ana, "History").click();
    await ana.getByText("No matches yet").waitFor();
    await check(ana);
  });

  const play = async ([game, options]) => {
    const [match] = await playMatches(ana, game, { ...options, name: NAME });
    return [game, match];
  };
  const [calledOff, [playedOut], ...others] = await Promise.all([
    playMatches(ana, "pixel-pushers", { ending: "abort", times: CALLED_OFF }),
    cy.goto("history").then(() => playMatches(cy, "scroll-soul", { ...SOON_OVER, name: NAME })),
    ...Object.entries(GAMES).map(play),
  ]);
  const played = Object.fromEntries(others);
  const matches = Object.values(played);
  const own = ({ results }) => results.rankings.find(({ seat }) => seat === 0);
  const byId = (id) => [...matches, ...calledOff].find((match) => match.id === id);

  await t.test("the list comes in pages of 20", async () => {
    await ana.reload();
    const first = await listed(ana);
    assert.equal(first.length, 20);
    await check(ana);
    await button(ana, "Next").click();
    const all = [...first, ...(await listed(ana))];
    assert.deepEqual(all.toSorted(), [...matches, ...calledOff].map(({ id }) => id).sort());
    const newestFirst = calledOff.map(({ id }) => id).reverse();
    assert.deepEqual(
      all.filter((id) => newestFirst.includes(id)),
      newestFirst,
    );
  });

  await t.test("Back returns to the same page and scroll", async () => {
    const second = await listed(ana);
    await ana.goBack();
    await ana.getByText("Page 1 of 2").waitFor();
    const row = ana.locator(".matches a").nth(12);
    for (const back of [() => ana.goBack(), () => link(ana, "Your matches").click()]) {
      await row.scrollIntoViewIfNeeded();
      const top = await ana.evaluate(() => scrollY);
      await row.click();
      await link(ana, "Your matches").waitFor();
      await back();
      await ana.waitForFunction((top) => top > 500 && scrollY === top, top);
    }
    await button(ana, "Next").click();
    assert.deepEqual(await listed(ana), second);
    await ana.locator(".matches a").last().click();
    await link(ana, "Your matches").waitFor();
    await ana.goBack();
    await ana.getByText("Page 2 of 2").waitFor();
  });

  await t.test("a row says how its match ended, and is found by its words", async () => {
    await ana.getByRole("searchbox").fill("Ranking File ended early");
    assert.deepEqual(await listed(ana), [played["ranking-file"].id]);
    await ana.locator(".matches").getByText("Ended early").click();
    await ana.getByRole("heading", { name: "Ended early" }).waitFor();
    await ana.goBack();
    await ana.getByRole("searchbox").fill("");
  });

  await t.test("it sorts by score, place and duration", async () => {
    for (const [label, key] of [
      ["Highest score", (match) => -own(match).score],
      ["Best place", (match) => own(match).rank],
      ["Longest", (match) => -match.results.durationMs],
    ]) {
      await choose(ana, "Sort by", label);
      const top = (await listed(ana)).slice(0, matches.length).map(byId);
      assert.deepEqual(
        top.map(key),
        matches.map(key).sort((one, other) => one - other),
      );
    }
  });

  await t.test("search and filters narrow it, and outlast a visit to a match", async () => {
    const { id } = played["identity-crisis"];
    const { log } = (await fetchAs(ana, `api/matches/${id}`)).body;
    const words = identitiesIn(log).map((identity) => identity.split(" ").at(-1));
    await ana.getByRole("searchbox").fill(`${words.join(" ")} ONLOAD`);
    assert.deepEqual(await listed(ana), [id]);
    await choose(ana, "Game", "Identity Crisis");
    await ana.getByText("Filters").click();
    await choose(ana, "Identity category", log.digest.facts[0].identityCategory);
    await choose(ana, "Guessed early", "No");
    assert.deepEqual(await listed(ana), [id]);
    await check(ana);
    await ana.locator(".matches").getByText(log.digest.summary).click();
    await link(ana, "Your matches").click();
    await ana.getByText("Filters (2)").waitFor();
    await choose(ana, "Guessed early", "Yes");
    await button(ana, "Show all matches").click();

    await choose(ana, "Game", "Ranking File");
    await ana.getByText("Filters").click();
    await ana.getByLabel("Rounds, at least").fill("1");
    assert.deepEqual(await listed(ana), [played["ranking-file"].id]);
    await ana.getByLabel("Rounds, at least").fill("2");
    await ana.getByText("Nothing found").waitFor();
  });

  for (const [game, { heading }] of Object.entries(GAMES)) {
    await t.test(`${game} has its own page, and replays`, async () => {
      const { id, results } = played[game];
      await ana.goto(`history#${id}`);
      await ana.getByRole("heading", { name: heading }).waitFor();
      assert.equal(
        await ana.locator(".me").getAttribute("data-score"),
        String(own(played[game]).score),
      );
      await ana.locator(".me").getByText(NAME).waitFor();
      await check(ana);

      await link(ana, "Watch the replay").click();
      await ana.locator(`.game[data-game="${game}"] > *`).first().waitFor();
      await button(ana, "Pause").click();
      const late = await showAt(ana, results.durationMs - 1500);
      await check(ana);
      assert.equal(await ana.locator(".pad:visible, .action-stick:visible").count(), 0);
      assert.ok((await showAt(ana, 500)) !== late, "the screen follows the slider");
      assert.deepEqual((await replayDownload(ana)).results, results);
    });
  }

  await t.test("a replay shows each viewer their own secrets", async () => {
    const { id } = played["identity-crisis"];
    const { log } = (await fetchAs(ana, `api/matches/${id}`)).body;
    const cards = identitiesIn(log);
    await ana.goto(`history#${id}/replay`);
    await button(ana, "Pause").click();
    for (const [eyes, expected] of [
      [log.players[1], [true, false, true]],
      ["The audience", [false, false, false]],
      ["Everything", [true, true, true]],
      [`${NAME} (you)`, [false, true, true]],
    ]) {
      await choose(ana, "Whose eyes", eyes);
      const text = await showAt(ana, 1000);
      assert.deepEqual(
        cards.map((card) => text.includes(card)),
        expected,
        eyes,
      );
    }
  });

  await t.test("a replay is worked by keyboard, and plays to its end", async () => {
    const { id, results } = played["token-race"];
    await ana.goto(`history#${id}/replay`);
    await ana.locator(".game canvas").waitFor();
    await ana.keyboard.press("Space");
    await button(ana, "Play").waitFor();
    await ana.getByRole("slider").press("Home");
    await ana.keyboard.press("ArrowRight");
    assert.equal(await timeOn(ana), 5000);
    for (const name of ["Speed", "Whose eyes"]) {
      const list = ana.getByRole("combobox", { name });
      const chosen = await list.inputValue();
      await showAt(ana, 0);
      await list.press("ArrowRight");
      assert.deepEqual([await list.inputValue(), await timeOn(ana)], [chosen, 5000]);
    }
    await choose(ana, "Speed", "8×");
    await button(ana, "Play").press("Space");
    await button(ana, "Play again").waitFor();
    assert.equal(await timeOn(ana), results.durationMs);
  });

  await t.test("seeking puts a runner where they were", async () => {
    await ana.evaluate(installFinder, "#4cc9ff");
    const placeAt = async (time) => {
      // A runner glides to a place that is near.
      let [place, before] = [];
      await until(async () => {
        await showAt(ana, time);
        [place, before] = [await findPlayer(ana), place];
        return place.x === before?.x && place.y === before.y;
      });
      return place;
    };
    // The last "+1" is in the runner's colour too, until it fades.
    await until(async () => {
      const start = await placeAt(3000);
      const later = await placeAt(6000);
      const back = await placeAt(3000);
      const fromStart = ({ x, y }) => Math.hypot(x - start.x, y - start.y);
      return fromStart(later) > 5 && fromStart(back) < 1;
    });
  });

  await t.test("a replayed screen cannot be played", async () => {
    await ana.goto(`history#${played["ranking-file"].id}/replay`);
    await button(ana, "Pause").click();
    const { log } = (await fetchAs(ana, `api/matches/${played["ranking-file"].id}`)).body;
    const submitted = log.actions.find(({ payload }) => payload.seat === 1);
    await choose(ana, "Whose eyes", log.players[1]);
    await showAt(ana, submitted.at - 1);
    await ana.locator(".sorter").evaluate((sorter) => {
      const observer = new MutationObserver(() => Object.assign(window, { wasSorted: true }));
      observer.observe(sorter, { childList: true, characterData: true, subtree: true });
    });
    await ana.locator(".sorter button").first().press("End");
    await button(ana, "Lock in").press("Enter");
    assert.equal(await ana.evaluate(() => window.wasSorted), undefined);
  });

  await t.test(
    "a match keeps its party's characters, and a voided one gives its reason",
    async () => {
      const { id } = played["ranking-file"];
      const { body: match } = await fetchAs(ana, `api/matches/${id}`);
      const STAR = 4;
      match.players[0].character = STAR;
      await ana.route(`**/api/matches/${id}`, (route) => route.fulfill({ json: match }), {
        times: 1,
      });
      await ana.goto(`history#${id}`);
      await ana.locator('.me [data-shape="star"]').waitFor();

      const voided = { ...match, outcome: "aborted", reason: "INTERRUPTED" };
      const json = { matches: [voided], total: 1, choices: {} };
      await ana.route("**/api/matches", (route) => route.fulfill({ json }), { times: 1 });
      await link(ana, "Your matches").click();
      await ana.getByText("No result · The server stopped during the match.").waitFor();
    },
  );

  await t.test("a game with no account of its own shows its log", async () => {
    await ana.route("**/games/ranking-file/history.js", (route) => route.fulfill({ status: 404 }));
    await ana.goto(`history?fresh#${played["ranking-file"].id}`);
    await ana.getByText("Round start").first().waitFor();
    await check(ana);
  });

  await t.test("a stranger sees nothing, by page or by API", async () => {
    const { id } = played["identity-crisis"];
    for (const address of [`history#${id}`, `history?fresh#${id}/replay`]) {
      await eve.goto(address);
      await eve.getByText("No such match").waitFor();
    }
    await link(eve, "Your matches").click();
    await eve.getByText("No matches yet").waitFor();
    for (const part of ["", "/journal", "/replay/0", "/replay/audience", "/replay/spectator"]) {
      const answer = await fetchAs(eve, `api/matches/${id}${part}`);
      assert.equal(answer.status, 404);
      assert.deepEqual(answer, await fetchAs(eve, `api/matches/unknown${part}`));
    }
  });

  await t.test(
    "leaderboards have a guest under a nickname until they show their name",
    async () => {
      const board = async (page) => {
        await settled(page);
        const read = (row) => [row.querySelector("bdi").textContent, Number(row.dataset.score)];
        const rows = await page.locator(".placings li").all();
        return Promise.all(rows.map((row) => row.evaluate(read)));
      };
      const seenByOthers = () => eve.goto("leaderboards").then(() => board(eve));
      const { score } = own(playedOut);
      await cy.goto("leaderboards");
      const nickname = await cy.locator(".own-name b").textContent();
      assert.match(nickname, /^\w+ \w+ \d+$/);
      await cy.getByText("You are 1st.").waitFor();
      await check(cy);
      assert.deepEqual(
        await seenByOthers(),
        [[nickname, score]],
        "no bot, and nothing ended early",
      );
      for (const [choice, name] of [
        ["Show my name", NAME],
        ["Hide it", nickname],
      ]) {
        await button(cy, choice).click();
        await cy.locator(".me").getByText(name).waitFor();
        await checkFits(cy);
        assert.deepEqual(await seenByOthers(), [[name, score]]);
      }

      await cy.getByLabel("Wins").check();
      assert.deepEqual(await board(cy), [[nickname, 0]]);
      await choose(cy, "Game", "Token Race");
      await cy.getByText("You are not on this board.").waitFor();
      const asked = cy.waitForResponse(/game=token-race.*period=week/);
      await cy.getByLabel("This week").check();
      assert.match((await (await asked).json()).period, /^\d+-W\d+$/);

      // The server's side of this needs over a hundred players, and has a test of its own.
      await cy.route("**/api/leaderboard?*", async (route) => {
        const json = (await fetchAs(eve, "api/leaderboard")).body;
        const ownRow = { ...json.rows[0], rank: 111, isYou: true };
        const ownName = { shown: null, nickname, latest: NAME };
        await route.fulfill({ json: { ...json, ownRow, ownName } });
      });
      await cy.getByLabel("All time").check();
      await cy.getByText("You are 111th.").waitFor();
      await cy.locator('[data-rank="111"]').waitFor();
    },
  );

  await t.test("a match whose journal was pruned keeps its page, and says so", async () => {
    const env = { ...process.env, SHINDIG_DATABASE: world.server.database };
    execFileSync(BINARY, ["admin", "prune", "--keep-journals-days", "0"], { env });
    await ana.goto(`history#${played["scroll-soul"].id}/replay`);
    await link(ana, "See the results").click();
    await ana.getByRole("heading", { name: "The climb" }).waitFor();
    await ana.getByText("journal has been deleted").waitFor();
    assert.equal(await link(ana, /replay|journal/).count(), 0);
  });
});
