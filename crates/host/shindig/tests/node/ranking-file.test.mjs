import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../../../games/ranking-file/screens/draft.js";

test("an order is kept until it is answered, as it is not during a pause", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const wait = async () => {
    t.mock.timers.tick(1000);
    await new Promise(setImmediate);
  };
  const sent = [];
  const send = ({ ranking }) => new Promise((answer) => sent.push({ ranking, answer }));
  const draft = new Draft({ send }, () => {});
  const view = { phase: "RANKING", round: 1, myRanking: [1, 2, 3], hasSubmitted: false };
  draft.follow(view);

  draft.change([2, 1, 0]);
  await wait();
  draft.follow(view);
  await wait();
  assert.deepEqual([draft.order, sent.length, sent[0].ranking], [[2, 1, 0], 1, [3, 2, 1]]);

  sent[0].answer({ code: "TOO_LATE" });
  await wait();
  assert.deepEqual(draft.order, [0, 1, 2]);
});
