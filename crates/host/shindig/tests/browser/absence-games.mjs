// For each game: what a player can have at stake when their phone sleeps, and how to play on.
//
// `putAtStake` plays up to that moment, and `stakeOf` says what the player has. `cashIn` finishes
// their answer, checks that it counted, and returns the points that they can no longer lose.

import assert from "node:assert/strict";
import { button } from "./harness.mjs";
import { until } from "./wait.mjs";

/** A phase may end under a finger, so this presses only what is there at this instant. */
const press = (locator) => locator.evaluateAll(([found]) => found?.click());

const waitForView = (phone, holds) => until(() => phone.view && holds(phone.view));
const waitForPlay = ({ sleeper }) => waitForView(sleeper, ({ phase }) => phase === "ACTIVE");

const identityCrisis = {
  id: "identity-crisis",
  players: 3,
  hasStandIns: true,
  asksQuestions: true,
  settings: { questionsPerPlayer: 2, askDuration: 60, voteDuration: 30, finalGuessDuration: 15 },
  ask: ({ page }) => press(page.locator(".ideas button")),
  vote: ({ page }) => press(button(page, "Yes")),
  async move(phone) {
    await this.ask(phone);
    await this.vote(phone);
  },
  /** The sleeper is the last who has yet to vote. */
  async putAtStake({ phones, sleeper, others }) {
    await until(async () => {
      await Promise.all([...phones.map(this.ask), ...others.map(this.vote)]);
      return sleeper.view?.canVote && sleeper.view.votesReceived === 1;
    });
  },
  stakeOf: ({ view }) => [view.phase, view.turn, view.endsAt],
  async cashIn({ sleeper }) {
    const asked = sleeper.view.questionHistory.length;
    await button(sleeper.page, "Yes").tap();
    await waitForView(sleeper, (view) => view.questionHistory.length > asked);
    assert.equal(sleeper.view.questionHistory.at(-1).votes.yes, 2);
    return sleeper.view.players[sleeper.you.seat].score;
  },
};

const orderOn = ({ page }) => page.locator(".sorter bdi").allTextContents();

const rankingFile = {
  id: "ranking-file",
  players: 3,
  hasStandIns: true,
  asksQuestions: true,
  settings: { totalRounds: 2, rankingDuration: 90 },
  move: ({ page }) => press(button(page, "Lock in")),
  /** The sleeper has changed their order, and is the last who has yet to lock it. */
  async putAtStake({ sleeper, others }) {
    await waitForView(sleeper, ({ phase }) => phase === "RANKING");
    const dealt = sleeper.view.myRanking.join();
    await sleeper.page.locator(".sorter button").first().press("End");
    await waitForView(sleeper, (view) => view.myRanking.join() !== dealt);
    for (const { page } of others) await button(page, "Lock in").tap();
    await waitForView(sleeper, (view) => view.submittedCount === 2);
  },
  stakeOf: async (phone) => [phone.view.phase, phone.view.myRanking, await orderOn(phone)],
  async cashIn({ sleeper }) {
    await button(sleeper.page, "Lock in").tap();
    await waitForView(sleeper, (view) => view.submittedCount === 3);
    await waitForView(sleeper, (view) => view.round === 2);
    return sleeper.view.scores.find(({ seat }) => seat === sleeper.you.seat).totalScore;
  },
};

const pixelPushers = {
  id: "pixel-pushers",
  players: 2,
  hasStandIns: true,
  isLong: true,
  settings: { totalLevels: 2, activeDuration: 45 },
  putAtStake: waitForPlay,
  stakeOf: ({ view, you }) => [view.phase, view.level, view.endsAt, view.players[you.seat]],
};

const scrollSoul = {
  id: "scroll-soul",
  players: 2,
  hasStandIns: true,
  settings: { baseScrollSpeed: 0.5 },
  putAtStake: waitForPlay,
  stakeOf: ({ view, you }) => [view.phase, view.players[you.seat]],
};

const tokenRace = { id: "token-race", players: 2, hasStandIns: false, putAtStake: waitForPlay };

/** Idle climbers burn within seconds, so they start while the machine is quiet. Then the longest. */
export const GAMES = [scrollSoul, tokenRace, identityCrisis, pixelPushers, rankingFile];
