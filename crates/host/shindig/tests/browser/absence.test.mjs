// With each game's fewest players, each phone in turn is away for 3 s, for 25 s and for good.
// The waits are real, so every party plays at the same time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { GAMES } from "./absence-games.mjs";
import { seatParty } from "./absence-party.mjs";
import { button, setUp, startGame, waitForGame, waitForPhase } from "./harness.mjs";
import { until } from "./wait.mjs";

const pauseCard = (phone) => phone.page.locator(".paused");

/** All that a return must find as it was left, whatever the game. */
const standingOf = ({ room, you }) => ({
  host: room.host,
  member: you.member,
  seat: you.seat,
  match: room.match.id,
  seats: room.match.seats,
});

/** Plays on with these phones until the match ends, and gives its results as one of them has them. */
async function playOut(game, phones) {
  const [witness] = phones;
  while (witness.room.phase === "PLAYING") {
    await Promise.all(phones.map((phone) => game.move?.(phone)));
    await sleep(500);
  }
  return witness.room.last;
}

async function waitsAndThenStandsIn(game, party) {
  const { sleeper, others } = party;
  const [witness] = others;
  await game.putAtStake(party);
  const holdings = async () => [standingOf(sleeper), await game.stakeOf(sleeper)];
  const before = await holdings();

  if (game.asksQuestions) await sleeper.page.reload().then(() => waitForGame(sleeper.page));
  await sleeper.beAway(3000);
  await until(() => witness.room.match.paused === null);
  assert.deepEqual(await holdings(), before);

  await sleeper.beAway(25_000, async () => {
    await pauseCard(witness).locator(".missed", { hasText: sleeper.name }).waitFor();
    await pauseCard(witness).getByRole("timer").waitFor();
    await until(() => witness.room.host !== sleeper.you.member);
  });
  await until(() => witness.room.match.paused === null);
  assert.deepEqual(await holdings(), before);
  const earned = (await game.cashIn?.(party)) ?? 0;

  const { seat } = sleeper.you;
  await sleeper.page.close();
  if (game.isLong) await pauseCard(witness).getByRole("button", { name: /bot/ }).click();
  await until(() => witness.room.match.seats[seat].standIn);
  const mark = witness.page.locator(".stage .badge .mask").first();
  const [{ results }] = await Promise.all([
    playOut(game, others),
    mark.waitFor({ state: "attached", timeout: 90_000 }),
  ]);
  assert.deepEqual([results.outcome, results.reason], ["completed", null]);
  assert.ok(results.rankings.find((ranking) => ranking.seat === seat).score >= earned);
}

/** Token Race has no stand-ins. Its own rule is one pause of 15 s, after which the race is void. */
async function pausesOnceAndThenVoids(game, party) {
  const { sleeper, others, host } = party;
  const [witness] = others;
  const expectVoid = async () => {
    await waitForPhase(witness.page, "ROUND_RESULTS");
    await witness.page.getByText(/15 seconds.*Nobody scores/).waitFor();
  };
  const raceAgain = async () => {
    await waitForPhase(host.page, "WAITING");
    await startGame(host.page);
    await game.putAtStake(party);
  };

  await game.putAtStake(party);
  const before = standingOf(sleeper);
  await sleeper.beAway(3000);
  assert.deepEqual(standingOf(sleeper), before);
  const { results } = await playOut(game, others);
  assert.deepEqual([results.outcome, results.reason], ["completed", null]);

  await button(host.page, "Continue").click();
  await raceAgain();
  await sleeper.beAway(25_000, expectVoid);
  assert.deepEqual([sleeper.room.host, sleeper.you.member], [before.host, before.member]);

  await raceAgain();
  await sleeper.page.close();
  await expectVoid();
}

test("a match outlasts any phone's absence", { concurrency: true }, async (t) => {
  const world = await setUp(t);
  // Every party sits down first, so that no match's clock runs while the machine is busy.
  const parties = [];
  for (const game of GAMES) {
    for (let sleeper = 0; sleeper < game.players; sleeper++) {
      parties.push([game, await seatParty(t, world, game, sleeper)]);
    }
  }
  const play = ([game, party], index) =>
    t.test(`${game.id}, without ${party.sleeper.name}`, async () => {
      await sleep(index * 1500);
      await startGame(party.host.page);
      await (game.hasStandIns ? waitsAndThenStandsIn : pausesOnceAndThenVoids)(game, party);
      await Promise.all(party.others.map(({ page }) => page.close()));
    });
  await Promise.all(parties.map(play));
});
