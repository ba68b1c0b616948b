import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../../../games/identity-crisis/screens/draft.js";

function start(t, refusals = []) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const draft = new Draft(async ({ guess }) => {
    sent.push(guess);
    return refusals.shift() ?? null;
  });
  const wait = async () => t.mock.timers.tick(1000);
  return { draft, sent, wait };
}

test("a half-typed early guess is sent only once it has become the final one", async (t) => {
  const { draft, sent, wait } = start(t);
  draft.change("Yo");
  await wait();
  assert.deepEqual(sent, []);
  draft.follow("");
  await wait();
  assert.deepEqual(sent, ["Yo"]);
});

test("the server's copy fills the field until the player types", async (t) => {
  const { draft, sent, wait } = start(t);
  draft.follow("Spock");
  assert.equal(draft.text, "Spock");
  draft.change("Y");
  draft.change("Yoda");
  draft.follow("Spock");
  await wait();
  draft.follow("Typed in another tab");
  await wait();
  assert.deepEqual([draft.text, sent], ["Yoda", ["Yoda"]]);
});

test("a refused draft is sent again with the next view, and none after the phase", async (t) => {
  const { draft, sent, wait } = start(t, [{ code: "PAUSED" }]);
  draft.follow("");
  draft.change("Yoda");
  await wait();
  draft.follow("");
  await wait();
  draft.change("Too late");
  draft.follow(null);
  await wait();
  assert.deepEqual(sent, ["Yoda", "Yoda"]);
});
