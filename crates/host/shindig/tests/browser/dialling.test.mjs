// What comes before a socket: the cookie, and after a failure, word that the server is back.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  createParty,
  joinParty,
  playGame,
  recordTraffic,
  setUp,
  waitForStatus,
} from "./harness.mjs";
import { expectPlayers } from "./party-steps.mjs";
import { startProxy } from "./proxy.mjs";
import { until } from "./wait.mjs";

/** What iOS Safari does: it drops any cookie that comes with an upgrade. */
function dropCookieOfUpgrade(bytes) {
  const text = bytes.toString("latin1");
  if (!text.startsWith("HTTP/1.1 101")) return bytes;
  return Buffer.from(text.replace(/set-cookie:.*\r\n/i, ""), "latin1");
}

const welcomes = ({ received }) => received.filter(({ welcome }) => welcome);

test("a guest whose browser drops an upgrade's cookie comes back as the same member", async (t) => {
  const world = await setUp(t);
  const proxy = await startProxy(t, world.server, dropCookieOfUpgrade);
  const host = await world.phone();
  const bo = await world.phone({ baseURL: proxy.url });
  const traffic = recordTraffic(bo);
  await joinParty(bo, await createParty(host), "Bo");
  proxy.cut();
  await until(() => welcomes(traffic).length === 2);
  assert.equal(welcomes(traffic)[1].welcome.epoch, 2);
  await bo.reload();
  await expectPlayers(bo, ["Ana", "Bo"]);
});

test("no page dials while the server is down", async (t) => {
  const world = await setUp(t);
  const party = await world.phone();
  const flappy = await world.phone();
  const pages = [party, flappy].map((page) => {
    const seen = Object.assign(recordTraffic(page), { failures: 0 });
    page.on("requestfailed", () => seen.failures++);
    return seen;
  });
  await createParty(party);
  await flappy.goto("./flappy-buffalo");
  await until(() => pages[1].received.length > 0);
  const dialled = () => pages.map(({ sockets }) => sockets);

  await world.server.kill();
  await until(() => pages.every(({ failures, sockets }) => failures + sockets > 3));
  assert.deepEqual(dialled(), [1, 1]);
  await world.server.start();
  await waitForStatus(party, "playing");
  await until(() => pages[1].sockets > 1);
});

test("a page greets another origin that sends no CORS headers, and gets its cookie", async (t) => {
  const world = await setUp(t);
  const page = await world.laptop();
  const site = createServer(async (request, response) => {
    if (request.url === "/") return response.end("<!doctype html>");
    const file = new URL(`../../web/client${request.url}`, import.meta.url);
    const text = await readFile(file).catch(() => "");
    response.setHeader("content-type", "text/javascript").end(text);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  await page.goto(`http://party.test:${site.address().port}/`);
  const greet = () =>
    page.evaluate(async (base) => {
      const { greet } = await import("/greeting.js");
      return greet(new URL("api/guest", base), AbortSignal.timeout(30_000));
    }, world.server.url);
  assert.equal(await greet(), true);
  assert.equal((await page.context().cookies())[0].name, "shindig_guest");
  await world.server.kill();
  assert.equal(await greet(), false);
});

test("a heading that is sent as an action is answered all the same", async (t) => {
  const world = await setUp(t);
  const { host, code } = await playGame(world, "pixel-pushers", { bots: 1 });
  const outcome = await host.evaluate(async (code) => {
    const { Client } = await import(new URL("../client/client.js", document.scripts[0].src));
    const inputs = await (await fetch("api/games/pixel-pushers/inputs")).json();
    const client = new Client({ code, join: {}, layoutOf: () => null });
    while (client.status !== "playing") await new Promise((wake) => setTimeout(wake, 20));
    const gaveUp = new Promise((wake) => setTimeout(wake, 30_000, "no answer"));
    return Promise.race([client.send(inputs.find((input) => input.isHeading).blank), gaveUp]);
  }, code);
  assert.equal(outcome, null);
});

test("a notice from the server is shown", async (t) => {
  const page = await (await setUp(t)).phone();
  let socket;
  await page.routeWebSocket(/socket$/, (route) => {
    socket = route;
    route.connectToServer();
  });
  await createParty(page);
  socket.send(JSON.stringify({ notice: { code: "NOT_STORED", message: "Nothing is saved." } }));
  await page.locator(".toast", { hasText: "Nothing is saved." }).waitFor();
});
