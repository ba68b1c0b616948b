// It needs `psql` and SHINDIG_TEST_POSTGRES.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createDatabase } from "./duel-database.mjs";
import { button, openBrowser, playGame, recordTraffic, startServer } from "./harness.mjs";
import { startProxy } from "./proxy.mjs";
import { until } from "./wait.mjs";

/** Gives each connection to the next node in turn, dead or alive. */
function startBalancer(t, nodes) {
  let turn = 0;
  return startProxy(t, {
    url: nodes[0].url,
    get port() {
      return nodes[turn++ % nodes.length].port;
    },
  });
}

test("open pages play on while each node in turn is killed (postgres)", async (t) => {
  const env = { SHINDIG_DATABASE: (await createDatabase(t, "postgres")).location };
  const nodes = [await startServer(t, { env }), await startServer(t, { env })];
  const world = await openBrowser(t, await startBalancer(t, nodes));
  const traffic = new Map();
  const { phones } = await playGame(world, "ranking-file", {
    names: ["Ana", "Bo", "Cy"],
    settings: { rankingDuration: 90 },
    prepare: (page) => traffic.set(page, recordTraffic(page)),
  });
  const [ana, bo, cy] = phones;
  await button(ana, "Lock in").waitFor();
  const order = () => ana.locator(".sorter bdi").allTextContents();
  const dealt = await order();
  const heard = (page) => traffic.get(page).received;
  for (const node of nodes) {
    await node.restart();
    // Only a page that is back in its room, wherever that now is, gets an answer.
    const before = phones.map((page) => heard(page).length);
    await until(() =>
      phones.every((page, seat) =>
        heard(page)
          .slice(before[seat])
          .some(({ pong }) => pong),
      ),
    );
  }
  for (const page of phones) {
    assert.ok(heard(page).filter(({ welcome }) => welcome).length > 1);
    await page.locator(".paused").waitFor({ state: "detached" });
  }
  await button(bo, "Lock in").click();
  await cy.getByText("1 of 3 locked in").waitFor();
  assert.deepEqual([dealt.length, await order()], [5, dealt]);
});
