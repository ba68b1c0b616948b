// What the browser tests share: a real server, a real Chromium, and the steps of a party.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const BINARY =
  process.env.SHINDIG_BIN ??
  fileURLToPath(new URL("../../../../../target/debug/shindig", import.meta.url));

/** An example program, built beside `shindig`. */
export const example = (name) => join(dirname(BINARY), name);

/** Unlike localhost it is not a secure context, and nor is an address on a home network. */
const HOST = "party.test";
const ACTION_TIMEOUT_MS = 30_000;
const OWN_ADDRESSES = Object.values(networkInterfaces())
  .flat()
  .filter(({ family }) => family === "IPv4")
  .map(({ address }) => `EXCLUDE ${address}`);
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  // With no graphics card, drawing directly takes less processor time than emulating one.
  "--disable-gpu",
  "--no-first-run",
  "--no-proxy-server",
  `--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, ${OWN_ADDRESSES.join()}`,
];

/** Starts `shindig serve` on a free port with a database of its own, until the test ends. */
export async function startServer(
  t,
  { args = [], env = {}, binary = BINARY, ip = "127.0.0.1" } = {},
) {
  const folder = mkdtempSync(join(tmpdir(), "shindig-"));
  let child;
  const server = {
    port: 0,
    database: join(folder, "shindig.db"),
    async start() {
      child = spawn(binary, ["serve", "--listen", `${ip}:${server.port}`, ...args], {
        env: { ...process.env, SHINDIG_DATABASE: server.database, ...env },
        stdio: ["ignore", "pipe", "inherit"],
      });
      await once(child, "spawn");
      let isReady = false;
      for await (const line of createInterface(child.stdout)) {
        const port = line.match(/http:\/\/127\.0\.0\.1:(\d+)/)?.[1];
        if (!port) continue;
        isReady = true;
        server.port = Number(port);
        server.url = `http://${HOST}:${port}/`;
        server.localUrl = `http://127.0.0.1:${port}/`;
        break;
      }
      assert.ok(isReady, "The server stopped before it was ready.");
      child.stdout.resume();
    },
    signal: (name) => child.kill(name),
    /** Stops it, and waits until it has stopped: the signal alone does not. */
    async freeze() {
      child.kill("SIGSTOP");
      const threads = `/proc/${child.pid}/task`;
      const isStopped = (id) => readFileSync(`${threads}/${id}/stat`, "utf8").includes(") T ");
      while (!readdirSync(threads).every(isStopped)) await sleep(1);
    },
    async kill(signal = "SIGKILL") {
      if (child.kill(signal)) await once(child, "exit");
    },
    async restart() {
      await server.kill();
      await server.start();
    },
  };
  t.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true, force: true });
  });
  await server.start();
  return server;
}

/**
 * A server and a browser that last as long as the test, which fails if any page throws or breaks
 * the content security policy. Each device has cookies of its own. `options` go to `startServer`.
 */
export async function setUp(t, options) {
  return openBrowser(t, await startServer(t, options));
}

export function launchChromium() {
  // The shell has no browser interface to start and draw, which saves processor time.
  const found = execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" });
  return chromium.launch({ executablePath: found.trim(), args: FLAGS });
}

/** Adds to `faults` whatever a context's pages throw, and their breaches of the security policy. */
export async function watchFaults(context, faults) {
  context.on("weberror", (fault) => faults.push(fault.error().stack || fault.error().message));
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
      reportError(new Error(`Content security policy: ${violatedDirective} ${blockedURI}`)),
    ),
  );
}

/** The browser of {@link setUp}, for any server that has a `url`. */
export async function openBrowser(t, server) {
  const browser = await launchChromium();
  const faults = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(faults, [], "a page had errors");
  });

  const device = async (defaults, options) => {
    const context = await browser.newContext({
      baseURL: server.url,
      // Endless animations cost processor time, and make a click wait for its target to rest.
      reducedMotion: "reduce",
      ...defaults,
      ...options,
    });
    context.setDefaultTimeout(ACTION_TIMEOUT_MS);
    await watchFaults(context, faults);
    return context.newPage();
  };
  const size = (width, height) => ({ viewport: { width, height } });
  return {
    server,
    browser,
    phone: (options) => device({ ...size(360, 640), hasTouch: true, isMobile: true }, options),
    laptop: (options) => device(size(1280, 720), options),
    tv: (options) => device(size(1920, 1080), options),
  };
}

/** Collects what a page's sockets carry from now on: parsed JSON, or a Buffer for a frame. */
export function recordTraffic(page) {
  const traffic = { sent: [], received: [], sockets: 0 };
  const read = ({ payload }) => (typeof payload === "string" ? JSON.parse(payload) : payload);
  page.on("websocket", (socket) => {
    traffic.sockets++;
    socket.on("framesent", (frame) => traffic.sent.push(read(frame)));
    socket.on("framereceived", (frame) => traffic.received.push(read(frame)));
  });
  return traffic;
}

/** Fails on any serious or critical violation that axe-core finds. */
export async function checkAccessibility(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  assert.deepEqual(serious, []);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits for the party to be in one of these phases, such as `PLAYING`. */
export function waitForPhase(page, phases, options) {
  const selectors = [phases].flat().map((phase) => `#app[data-phase="${phase}"]`);
  return page.locator(selectors.join()).waitFor(options);
}

/** Waits for the connection's status, such as `playing` or `offline`. */
export function waitForStatus(page, status, options) {
  return page.locator(`#app[data-status="${status}"]`).waitFor(options);
}

/** Returns the room's code. */
export async function createParty(page, name = "Ana") {
  await page.goto("./");
  await page.getByLabel("Your name").fill(name);
  await button(page, "Host a party").click();
  await waitForPhase(page, "WAITING");
  return new URL(page.url()).hash.slice(1);
}

/** Joins by link, as a player or with `{ watch: true }` in the audience. */
export async function joinParty(page, code, name, { watch = false } = {}) {
  await page.goto(`./#${code}`);
  await page.getByLabel("Your name").fill(name);
  await button(page, watch ? "Just watch" : "Join").click();
  await page.locator("#app[data-phase]").waitFor();
}

export async function openBigScreen(page, code) {
  await page.goto(`./#${code}/screen`);
  await page.locator("#app[data-phase]").waitFor();
}

export async function addBots(host, count) {
  const players = host.locator(".players [data-member]");
  for (let added = 0; added < count; added++) {
    const before = await players.count();
    await button(host, "Add a bot").click();
    await players.nth(before).waitFor();
  }
}

/** Picks a game by id, and changes its settings by key. */
export async function pickGame(host, game, settings = {}) {
  await host.locator(`button[data-pick="${game}"]`).click();
  await host.locator(`button[data-pick="${game}"][aria-pressed="true"]`).waitFor();
  if (Object.keys(settings).length === 0) return;
  await button(host, "Settings").click();
  await changeSettings(host, settings);
  await button(host, "Close").click();
}

/** Fills in the settings form that is on show. */
export async function changeSettings(host, settings) {
  for (const [key, value] of Object.entries(settings)) {
    const input = host.locator(`[name="${key}"]`);
    if (typeof value === "boolean") await input.setChecked(value);
    else if (typeof value === "number") await input.fill(String(value));
    else await input.selectOption(value);
  }
}

/** Starts the chosen game and skips the instructions. Any countdown takes its three seconds. */
export async function startGame(host) {
  await button(host, "Start").click();
  await waitForPhase(host, "INSTRUCTIONS");
  await button(host, "Skip").click();
  await waitForGame(host);
}

/** Waits until the game's own screen has drawn something. */
export async function waitForGame(page) {
  await page.locator('#app[data-phase="PLAYING"] .game > *').first().waitFor({ state: "attached" });
}

const CONFIRMATIONS = { "End the match": "End it now", "Call it off": "Yes, call it off" };

/** Presses a button in the menu, such as "Pause". Ending a match is confirmed too. */
export async function useMenu(page, name) {
  await button(page, "Menu").click();
  await button(page.getByRole("dialog"), name).click();
  if (name in CONFIRMATIONS) await button(page, CONFIRMATIONS[name]).click();
}

/** Waits for a match's results, and returns `{ rank, name, score }` for each row. */
export async function waitForResults(page, options) {
  await waitForPhase(page, "ROUND_RESULTS", options);
  return page.locator(".results [data-rank]").evaluateAll((rows) =>
    rows.map((row) => ({
      rank: Number(row.dataset.rank),
      name: row.querySelector("bdi").textContent,
      score: Number(row.dataset.score),
    })),
  );
}

/**
 * A whole party with a match under way. The first of `names` is the host. `prepare(page)` runs on
 * each page before it loads.
 */
export async function playGame(world, game, options = {}) {
  const { names = ["Ana"], bots = 0, settings, tv = false, prepare } = options;
  const open = async (device) => {
    const page = await device();
    await prepare?.(page);
    return page;
  };
  const host = await open(world.phone);
  const code = await createParty(host, names[0]);
  const phones = [host];
  for (const name of names.slice(1)) {
    phones.push(await open(world.phone));
    await joinParty(phones.at(-1), code, name);
  }
  const screen = tv ? await open(world.tv) : undefined;
  if (screen) await openBigScreen(screen, code);
  await host
    .locator(".players [data-member]")
    .nth(names.length - 1)
    .waitFor();
  await addBots(host, bots);
  await pickGame(host, game, settings);
  await startGame(host);
  await Promise.all([...phones, ...(screen ? [screen] : [])].map(waitForGame));
  return { code, host, phones, tv: screen };
}
