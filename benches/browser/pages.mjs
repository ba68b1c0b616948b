// How long a phone with an empty cache waits for each step into a game, and for a replay.
//
//   SHINDIG_BIN=target/release/shindig node benches/browser/pages.mjs [--http2] [--quick]
//
// Each step is timed in the page, from the navigation or the press until the next thing is there.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { button, setUp } from "../../crates/host/shindig/tests/browser/harness.mjs";
import { playMatches } from "../../crates/host/shindig/tests/browser/history-steps.mjs";
import { startNginx } from "../../crates/host/shindig/tests/browser/nginx.mjs";

/** The last is Lighthouse's mobile profile. */
const PHONES = {
  "Wi-Fi": { latency: 10, megabits: 30, slowdown: 2 },
  "4G": { latency: 60, megabits: 9, slowdown: 4 },
  "Slow 4G": { latency: 150, megabits: 1.6, slowdown: 4 },
};
const GAMES = ["pixel-pushers", "identity-crisis", "ranking-file", "scroll-soul", "token-race"];
/** How long someone looks at a screen before pressing. */
const GLANCE_MS = 1000;
const REPLAYED_MS = 10_000;

const flag = { type: "boolean" };
const { quick, http2 } = parseArgs({ options: { quick: flag, http2: flag } }).values;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in the page. Notes the time of each press, and when each selector first matches. */
function installStopwatch(selectors) {
  window.seenAt = {};
  addEventListener(
    "click",
    ({ timeStamp }) => Object.assign(window, { pressedAt: timeStamp }),
    true,
  );
  new MutationObserver(() => {
    for (const selector of selectors.filter((one) => document.querySelector(one))) {
      window.seenAt[selector] ??= performance.now();
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

const STEPS = [".entrance", "#app[data-phase]", "main.playing", ".game > *", ".door form"];
const [HOME, ROOM, PLAYING, GAME, DOOR] = STEPS;

async function openPhone(world, { latency, megabits, slowdown }) {
  const page = await world.phone({ ignoreHTTPSErrors: true });
  await page.addInitScript(installStopwatch, STEPS);
  const session = await page.context().newCDPSession(page);
  const downloadThroughput = megabits * 125_000;
  const uploadThroughput = megabits * 62_500;
  const network = { offline: false, latency, downloadThroughput, uploadThroughput };
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", network);
  await session.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const phone = { page, bytes: 0 };
  session.on("Network.loadingFinished", ({ encodedDataLength }) => {
    phone.bytes += encodedDataLength;
  });
  return phone;
}

async function timeUntil(page, selector) {
  const sincePress = (key) => window.seenAt[key] && window.seenAt[key] - (window.pressedAt ?? 0);
  const options = { polling: 200, timeout: 8000 };
  return (await page.waitForFunction(sincePress, selector, options)).jsonValue();
}

/** Over HTTP/2, Chromium's throttle sometimes never passes on responses that it has received. */
async function unstalled(measure, tries = http2 ? 5 : 1) {
  try {
    return await measure();
  } catch (error) {
    if (error.name !== "TimeoutError" || tries === 1) throw error;
    console.error("A load stalled, and is done again.");
    return unstalled(measure, tries - 1);
  }
}

/**
 * Milliseconds to the home page, from there to a room and from there to the game; kilobytes; and
 * a second phone's milliseconds from the room's link to the name form.
 */
async function firstLoad(world, profile, game) {
  const phone = await openPhone(world, profile);
  const { page } = phone;
  await page.goto("./", { waitUntil: "commit" });
  const times = [await timeUntil(page, HOME)];
  await sleep(GLANCE_MS);
  await page.locator(`[data-try="${game}"]`).click();
  times.push(await timeUntil(page, ROOM));
  await sleep(GLANCE_MS);
  await button(page, "Skip").click();
  // From the start of the match, since some games count down first.
  times.push((await timeUntil(page, GAME)) - (await timeUntil(page, PLAYING)));
  const link = page.url();
  await page.context().close();
  const { page: guest } = await openPhone(world, profile);
  await guest.goto(link, { waitUntil: "commit" });
  const byLink = await timeUntil(guest, DOOR);
  await guest.context().close();
  return [...times, phone.bytes / 1000, byLink];
}

/** Milliseconds from the address to the picture, and the median of 20 seeks, each to its frame. */
async function replay(world, game) {
  const { page } = await openPhone(world, PHONES["4G"]);
  await page.goto("./");
  const bots = game === "token-race" ? 1 : 7;
  const until = quick ? 500 : REPLAYED_MS;
  const [{ id }] = await playMatches(page, game, { bots, until });
  await page.goto(`history#${id}/replay`, { waitUntil: "commit" });
  const opening = await timeUntil(page, GAME);
  const seeks = await page.getByRole("slider").evaluate(async (slider) => {
    const times = [];
    for (let seek = 0; seek < 20; seek++) {
      const began = performance.now();
      slider.value = String(((seek * 0.618) % 1) * slider.max);
      slider.dispatchEvent(new Event("input"));
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      times.push(performance.now() - began);
    }
    return times;
  });
  await page.context().close();
  return [opening, median(seeks)];
}

/** The manual's nginx, with a self-signed certificate. Gives its address. */
async function serveOverHttp2(run, server) {
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=party.test -keyout -";
  const pem = execFileSync("openssl", certify.split(" "), { stdio: "pipe" });
  const tls = "ssl http2; ssl_certificate pem; ssl_certificate_key pem";
  const site = (listen) =>
    readFileSync(new URL("../../crates/host/shindig/nginx.conf", import.meta.url), "utf8")
      .replace("listen 80", `listen ${listen} ${tls}`)
      .replaceAll(/10\.0\.0\.\d:8080/g, `127.0.0.1:${server.port}`);
  return `https://party.test:${await startNginx(run, site, { pem })}/`;
}

const cleanUps = [];
const row = (name, figures) => console.log(`| ${[name, ...figures.map(Math.round)].join(" | ")} |`);
try {
  const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
  const world = await setUp(run);
  if (http2) world.server.url = await serveOverHttp2(run, world.server);
  const games = quick ? ["ranking-file"] : GAMES;
  console.log(
    "| Phone | Home page, ms | Into a room, ms | The game, ms | KB in all | By link, ms |",
  );
  for (const [name, profile] of Object.entries(PHONES).slice(0, quick ? 1 : undefined)) {
    const loads = [];
    for (const game of games) loads.push(await unstalled(() => firstLoad(world, profile, game)));
    row(
      name,
      loads[0].map((_, column) => median(loads.map((load) => load[column]))),
    );
  }
  console.log("| Replay on 4G | Opening, ms | Seeking, ms |");
  for (const game of games) row(game, await unstalled(() => replay(world, game)));
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
