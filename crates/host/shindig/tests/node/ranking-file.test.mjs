import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../../../games/ranking-file/screens/draft.js";

test("an order that is refused during a pause is kept, and sent when play resumes", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const wait = async () => {
    t.mock.timers.tick(1000);
    await new Promise(setImmediate);
  };
  const PAUSED_AT = 5000;
  let time = PAUSED_AT;
  const sent = [];
  const send = async ({ ranking }) => {
    sent.push(ranking);
    return time === PAUSED_AT ? { code: "PAUSED" } : null;
  };
  const draft = new Draft({ send, matchTime: () => time }, () => {});
  draft.follow({ phase: "RANKING", round: 1, myRanking: [1, 2, 3], hasSubmitted: false });

  draft.change([2, 1, 0]);
  await wait();
  await wait();
  assert.deepEqual(draft.order, [2, 1, 0]);
  assert.equal(sent.length, 1);

  time += 1;
  await wait();
  assert.deepEqual(sent[1], [3, 2, 1]);
});
