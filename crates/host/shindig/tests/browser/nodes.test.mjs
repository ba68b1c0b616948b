// It needs `psql` and SHINDIG_TEST_POSTGRES.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { createDatabase } from "./duel-database.mjs";
import { button, openBrowser, playGame, recordTraffic, startServer } from "./harness.mjs";
import { until } from "./party-steps.mjs";

/** Gives each connection to the next node in turn, dead or alive. Returns its URL. */
async function startBalancer(t, nodes) {
  let turn = 0;
  const balancer = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: nodes[turn++ % nodes.length].port });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  await once(balancer.listen(0, "127.0.0.1"), "listening");
  t.after(() => balancer.close());
  return `http://party.test:${balancer.address().port}/`;
}

test("open pages play on while each node in turn is killed (postgres)", async (t) => {
  const env = { SHINDIG_DATABASE: (await createDatabase(t, "postgres")).location };
  const nodes = [await startServer(t, { env }), await startServer(t, { env })];
  const world = await openBrowser(t, { url: await startBalancer(t, nodes) });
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
