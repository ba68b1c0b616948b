// The club of `examples/embed`, behind nginx and under a prefix.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  example,
  openBrowser,
  recordTraffic,
  useMenu,
  waitForResults,
} from "./harness.mjs";
import { startNginx } from "./nginx.mjs";
import { startProgram } from "./program.mjs";
import { until } from "./wait.mjs";

const LOCATION = readFileSync(
  new URL("../../../../../examples/embed/nginx.conf", import.meta.url),
  "utf8",
);

/** Returns its address, and each member's secret link relative to it. */
async function startClub(t, folder) {
  const output = await startProgram(t, [example("club"), "127.0.0.1:0", folder]);
  const lineOf = (name) =>
    until(() => output.join("\n").match(new RegExp(`^${name}: http://(.+?)/(.+)`, "m")));
  const [ana, bo] = await Promise.all(["Ana", "Bo"].map(lineOf));
  return { address: ana[1], links: { Ana: ana[2], Bo: bo[2] } };
}

test("the club's members play behind nginx, under a prefix", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "shindig-club-"));
  const { address, links } = await startClub(t, folder);
  t.after(() => rmSync(folder, { recursive: true }));
  const location = LOCATION.replace("127.0.0.1:8080", address);
  const port = await startNginx(t, (listen) => `server { listen ${listen};\n${location} }`);
  const world = await openBrowser(t, { url: `http://party.test:${port}/club/` });
  const ana = await world.phone();
  const bo = await world.phone();
  assert.equal((await bo.goto("play/")).status(), 401);
  await Promise.all([ana.goto(links.Ana), bo.goto(links.Bo)]);

  const resultOf = (page, id) =>
    page.evaluate((url) => fetch(url).then((answer) => answer.json()), `/club/fixtures/${id}`);

  await t.test("an arranged match waits for its roster, under the promised id", async () => {
    await button(ana, "Arrange a match between the members").click();
    const href = (name) => ana.getByRole("link", { name }).getAttribute("href");
    const room = await href("Play");
    const id = (await href("Result")).split("/")[1];
    const traffic = recordTraffic(ana);
    await ana.goto(room);
    await ana.getByText("Waiting for everyone to arrive").waitFor();
    assert.equal(traffic.received[0].room[0].match.id, id);
    assert.equal(await resultOf(ana, id), null);
    await bo.goto(room);
    await button(bo, "Lock in").click();
    await bo.close();
  });

  await t.test("a party's match is played, and the club finds its result by id", async () => {
    await ana.goto("./");
    await ana.goto("play/");
    await ana.getByLabel("Your name").fill("Ana");
    await ana.locator('[data-try="ranking-file"]').click();
    await button(ana, "Skip").click();
    await button(ana, "Lock in").click();
    await useMenu(ana, "End the match");
    const { rank, score } = (await waitForResults(ana)).find(({ name }) => name === "Ana");
    const link = ana.getByRole("link", { name: "Details and replay" });
    const id = (await link.getAttribute("href")).split("#")[1];
    assert.deepEqual(await resultOf(ana, id), { rank, score });
    const [stored] = JSON.parse(readFileSync(join(folder, "club.json"), "utf8")).matches;
    assert.deepEqual([stored.record.id, stored.record.participants[0].player], [id, "Ana"]);
  });
});
