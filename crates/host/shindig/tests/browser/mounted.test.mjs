// The club of `examples/embed`, behind nginx and under a prefix.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  button,
  example,
  openBrowser,
  recordTraffic,
  useMenu,
  waitForResults,
} from "./harness.mjs";

const LOCATION = readFileSync(
  new URL("../../../../../examples/embed/nginx.conf", import.meta.url),
  "utf8",
);

async function run(t, program, args) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  await once(child, "spawn");
  const exited = once(child, "exit");
  t.after(() => child.kill() && exited);
  return child;
}

/** Returns its address, and each member's secret link relative to it. */
async function startClub(t, folder) {
  const club = await run(t, example("club"), ["127.0.0.1:0", folder]);
  const links = {};
  for await (const line of createInterface(club.stdout)) {
    const [, name, address, link] = line.match(/^(\w+): http:\/\/(.+?)\/(.+)/);
    links[name] = link;
    if (links.Ana && links.Bo) return { address, links };
  }
  assert.fail("The club stopped before it was ready.");
}

/** Returns its port. */
async function startNginx(t, folder, upstream) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; log_not_found off; ${scratch.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      server { listen 127.0.0.1:${port};\n${LOCATION.replace("127.0.0.1:8080", upstream)} }
    }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  const nginx = await run(t, "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  while (!(await fetch(`http://127.0.0.1:${port}/club/`).catch(() => null))) {
    assert.equal(nginx.exitCode, null, "nginx stopped");
    await sleep(20);
  }
  return port;
}

test("the club's members play behind nginx, under a prefix", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "shindig-club-"));
  const { address, links } = await startClub(t, folder);
  const port = await startNginx(t, folder, address);
  t.after(() => rmSync(folder, { recursive: true }));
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
