import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  button,
  checkAccessibility,
  playGame,
  setUp,
  useMenu,
  waitForResults,
} from "./harness.mjs";
import { seatEveryone, sentBefore, tabTo } from "./secrets.mjs";

/** Made-up words, so that finding one in a message is no accident. */
const PACK = ["Zorblax", "Quimsy", "Vuldrek"].map((word) => ({
  id: `id-of-${word}`,
  name: `${word} the Great`,
  category: `kin-of-${word}`,
  difficulty: "easy",
  hints: [`<b>Hint</b> for ${word}`],
}));
const TYPED = "Am I <i>tall</i>?";

function packFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "shindig-pack-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "identity-crisis.json"), JSON.stringify(PACK));
  return folder;
}

const questionField = (page) => page.getByLabel("Your turn: ask a question!");
const earlyField = (page) => page.getByLabel("Guess early: who are you?");
const earlyButton = (page) => page.getByRole("button", { name: "I know who I am" });

async function type(field, text) {
  await tabTo(field);
  await field.page().keyboard.type(`${text}\n`);
}

// Each mostly waits for the game's clock, so they wait together.
describe("Identity Crisis", { concurrency: true }, () => {
  test(
    "is played by touch and by keyboard, and keeps each card secret",
    { concurrency: 1 },
    playWithPeople,
  );
  test("offers only what bots can answer, and shows who was who when called off", playWithBots);
});

async function playWithBots(t) {
  const { host, tv } = await playGame(await setUp(t), "identity-crisis", { bots: 2, tv: true });
  const others = await host.locator(".table .identity bdi").allTextContents();
  const turn = host.getByText("Your turn: pick a question!");
  const skip = button(host, "No idea, skip me");
  for (;;) {
    await turn.or(skip).waitFor();
    if (await turn.isVisible()) break;
    await skip.tap();
    await skip.waitFor({ state: "detached" });
  }
  await button(host, "Am I real?").waitFor();
  assert.equal(await host.locator(".game input").count(), 0);

  await useMenu(host, "Call it off");
  const whoWasWho = async (page) => {
    await page.getByRole("list", { name: "Who was who" }).waitFor();
    return page.locator(".who-was-who strong").allTextContents();
  };
  const everyone = await whoWasWho(tv);
  assert.deepEqual([everyone.length, everyone.slice(1).sort()], [3, others.sort()]);
  await host.reload();
  assert.deepEqual(await whoWasWho(host), everyone);
  const link = await host.getByRole("link", { name: "Details and replay" }).getAttribute("href");
  await host.goto(link);
  for (const name of everyone) await host.locator(".story").getByText(`was ${name}`).waitFor();
}

async function playWithPeople(t) {
  const world = await setUp(t, { args: ["--content", packFolder(t)] });
  const settings = { questionsPerPlayer: 2, askDuration: 60, voteDuration: 30 };
  const { ana, bo, cy, di, eve, tv, joinLate } = await seatEveryone(
    world,
    "identity-crisis",
    settings,
  );
  const players = new Map([
    [ana, "Ana"],
    [bo, "Bo"],
    [cy, "Cy"],
  ]);
  const cardOf = (name) =>
    eve.locator(".table > li").filter({ has: eve.getByText(name, { exact: true }) });
  const identityOf = (page) => cardOf(players.get(page)).locator(".identity bdi").textContent();
  const identities = await Promise.all([ana, bo, cy].map(identityOf));
  const order = (await eve.locator(".table .owner").allTextContents()).map((name) =>
    [ana, bo, cy].find((page) => players.get(page) === name),
  );

  const vote = async (page, answer) => {
    if (page !== cy) return button(page, answer).tap();
    await tabTo(button(cy, answer));
    await cy.keyboard.press("Space");
  };
  const playTurn = async (asker) => {
    if (asker === cy) await type(questionField(cy), TYPED);
    else if (asker === bo) await button(bo, "Am I real?").tap();
    else {
      await questionField(ana).fill("Am I kind?");
      await button(ana, "Ask").tap();
    }
    if (asker === cy) {
      await bo.getByText("<b>Hint</b> for").waitFor();
      await checkAccessibility(bo);
    }
    const voters = order.filter((page) => page !== asker);
    await Promise.all(voters.map((page) => vote(page, asker === bo ? "No" : "Yes")));
  };

  // The slow checks are spread over the turns, so that none runs out of time on a busy machine.
  await t.test("a player sees the others' cards, with their categories in words", async () => {
    const categories = await ana.locator(".table .category").allTextContents();
    const expected = identities.slice(1).map((name) => `kin of ${name.split(" ")[0]}`);
    assert.deepEqual(categories.sort(), expected.sort());
  });

  await t.test("a latecomer watches, with every card face down", async () => {
    await earlyButton(ana).tap();
    await earlyField(ana).fill(identities[0].slice(0, 3));
    await playTurn(order[0]);
    await joinLate();
    assert.deepEqual(await di.locator(".table .identity").allTextContents(), ["???", "???", "???"]);
    await playTurn(order[1]);
  });

  await t.test("each asker learns the answer, while Ana's half-typed guess waits", async () => {
    await questionField(order[2]).waitFor();
    for (const page of new Set([order[2], ana])) await checkAccessibility(page);
    await playTurn(order[2]);
    const clue = (page) => page.locator(".clues li").textContent();
    const clues = await Promise.all([ana, bo, cy].map(clue));
    assert.deepEqual(clues, ["Am I kind?Yes", "Am I real?No", `${TYPED}Yes`]);
    assert.equal(await earlyField(ana).inputValue(), identities[0].slice(0, 3));
  });

  await t.test("axe finds nothing serious for those who watch", async () => {
    for (const page of [di, eve, tv]) await checkAccessibility(page);
  });

  await t.test("the field stays in sight above a phone's keyboard", async () => {
    await bo.setViewportSize({ width: 320, height: 240 });
    await earlyButton(bo).tap();
    await earlyField(bo).and(bo.locator(":focus")).waitFor();
    for (const control of [earlyField(bo), button(bo, "Risk it")]) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(y >= 0 && y + height <= 240 && x + width <= 320);
    }
    await bo.setViewportSize({ width: 360, height: 640 });
  });

  await t.test("a right early guess turns the card over, and a wrong one does not", async () => {
    await earlyField(ana).fill(identities[0].toLowerCase());
    await button(ana, "Risk it").tap();
    await tv.locator(".table").getByText(identities[0]).waitFor();
    await earlyField(bo).fill("Wrongly Whispered");
    await button(bo, "Risk it").tap();
    await tv.locator(".table").getByText("Wrong guess").waitFor();
    assert.equal(await tv.locator(".table .face-down").count(), 2);
  });

  await t.test("the final guesses lead to the reveal, and on to the results", async () => {
    await tabTo(button(cy, "Am I human?"));
    await cy.keyboard.press("Enter");
    await Promise.all([vote(ana, "Maybe"), vote(bo, "No idea, skip me")]);
    const lastField = bo.getByLabel("Last chance: who are you?");
    await lastField.fill("Half Typed");
    const isKept = () => JSON.stringify(bo.traffic.received).includes("Half Typed");
    for (let tries = 0; tries < 500 && !isKept(); tries++) await sleep(20);
    await bo.reload();
    assert.equal(await lastField.inputValue(), "Half Typed");
    await lastField.fill("Still Mistaken");
    await button(bo, "Guess").tap();
    await checkAccessibility(cy);
    await type(cy.getByLabel("Last chance: who are you?"), identities[2]);
    await tv.getByText("2 of 3 worked it out!").waitFor();
    await checkAccessibility(tv);
    const results = await waitForResults(tv);
    assert.equal(results[0].name, "Ana");
    const second = { rank: 2, name: "Cy", score: 210 };
    const third = { rank: 3, name: "Bo", score: -90 };
    assert.deepEqual(results.slice(1), [second, third]);
    for (const page of players.keys()) assert.deepEqual(await waitForResults(page), results);
  });

  await t.test("no secret was sent early to anyone but those who may know it", () => {
    const isOver = ({ phase }) => phase === "RESULTS";
    const knowers = (text, reveals) =>
      Object.entries({ ana, bo, cy, di, eve, tv })
        .filter(([, page]) =>
          JSON.stringify(sentBefore(page, reveals)).toLowerCase().includes(text.toLowerCase()),
        )
        .map(([name]) => name);
    const [anas, bos, cys] = identities.map((name) => name.split(" ")[0]);
    assert.deepEqual(
      knowers(anas, ({ players }) => players[0].earlyGuess),
      ["bo", "cy", "eve"],
    );
    assert.deepEqual(knowers(bos, isOver), ["ana", "cy", "eve"]);
    // Cy types the right guess, and its draft comes back to that page.
    const isGuessing = ({ phase }) => phase === "FINAL_GUESS";
    assert.deepEqual(knowers(cys, isGuessing), ["ana", "bo", "eve"]);
    const notCy = (name) => name !== "cy";
    assert.deepEqual(knowers(cys, isOver).filter(notCy), ["ana", "bo", "eve"]);
    assert.deepEqual(knowers("Wrongly Whispered", isOver), ["eve"]);
    assert.deepEqual(knowers("Half Typed", isOver), ["bo"]);
    const notBo = (name) => name !== "bo";
    assert.deepEqual(knowers("Still Mistaken", isOver).filter(notBo), ["eve"]);
  });
}
