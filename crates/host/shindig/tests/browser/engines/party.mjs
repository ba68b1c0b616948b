// One evening, for any engine: a phone scans the big screen's code, and hosts each of the games.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { startServer } from "../harness.mjs";
import { checkFits } from "../party-steps.mjs";
import { until } from "../wait.mjs";
import { GAMES } from "./games.mjs";
import { Page } from "./page.mjs";

const phase = (name) => `#app[data-phase="${name}"]`;

/** @param {(t: object) => Promise<import("./page.mjs").Engine>} start */
export async function holdParty(t, start) {
  const server = await startServer(t, { args: ["--lan"], ip: "0.0.0.0" });
  const engine = await start(t);
  const phone = new Page(await engine.open({ width: 390, height: 660 }));
  const tv = new Page(await engine.open({ width: 960, height: 540 }));

  const photograph = async (name) => {
    const folder = process.env.SHINDIG_SCREENSHOTS;
    for (const [device, page] of folder ? Object.entries({ phone, tv }) : []) {
      writeFileSync(join(folder, `${start.name}-${device}-${name}.png`), await page.screenshot());
    }
  };
  const look = async (name) => {
    await photograph(name);
    for (const page of [phone, tv]) await checkFits(page);
    assert.deepEqual(await engine.faults(), []);
  };

  try {
    const address = await joinByCode(server, phone, tv);
    await look("joined");
    await playEveryGame(server, phone, tv, { address, look });
    await flyToTheBoard(server, phone, tv, look);
  } catch (error) {
    t.diagnostic(`The pages' errors: ${await engine.faults()}`);
    t.diagnostic(`The phone says: ${await phone.texts("body")}`);
    await photograph("failed");
    throw error;
  }
  await checkThatFaultsAreSeen(engine, phone);
}

async function playEveryGame(server, phone, tv, { address, look }) {
  await phone.goto(new URL("/", address).href);
  await phone.press("Host a party");
  await phone.waitFor(phase("WAITING"));
  const code = await phone.evaluate(() => location.hash);
  await tv.goto(`${server.localUrl}${code}/screen`);
  for (const game of GAMES) {
    await startGame(phone, game);
    await Promise.all([phone, tv].map((page) => page.waitFor(`[data-game="${game.id}"] > *`)));
    await game.play(phone, tv, () => look(game.id));
    await endGame(phone, tv, game);
    await look(`${game.id}-results`);
    await backToLobby(phone);
  }
}

/** The address in the QR code on show, as a camera would read it. It must be this machine's. */
async function scan(page) {
  const { data: address } = await until(async () => {
    const { data, width, height } = PNG.sync.read(await page.screenshot());
    return jsQR(data, width, height);
  }, "a QR code can be read");
  const own = Object.values(networkInterfaces()).flat();
  const isOwn = (one) => !one.internal && one.address === new URL(address).hostname;
  assert.ok(own.some(isOwn), `${address} is not this machine's address on a network`);
  return address;
}

async function joinByCode(server, phone, laptop) {
  await laptop.goto(server.localUrl);
  await laptop.press("Host a party");
  await laptop.waitFor(".qr path[d^=M]");
  const address = await scan(laptop);
  await phone.goto(address);
  await phone.click("input[name=nickname]");
  await phone.type("ana");
  await phone.press("Join");
  const hasJoined = async () => (await laptop.texts(".players bdi"))[1]?.includes("ana");
  await until(hasJoined, "the laptop lists the phone's player");
  await phone.waitFor(phase("WAITING"));
  return address;
}

async function startGame(host, { id, players }) {
  const seated = (await host.texts(".players [data-member]")).length;
  for (let count = seated + 1; count <= players; count++) {
    await host.press("Add a bot");
    await host.waitFor(`.players [data-member]:nth-child(${count})`);
  }
  await host.click(`button[data-pick="${id}"]`);
  await host.waitFor(`[data-pick="${id}"][aria-pressed="true"]`);
  await host.press("Start");
  await host.waitFor(phase("INSTRUCTIONS"));
  await host.press("Skip");
}

/** Ends the match, and looks for the host's input in its journal, which has only what was accepted. */
async function endGame(host, tv, { input }) {
  for (const label of ["Menu", "End the match", "End it now"]) await host.press(label);
  await tv.waitFor(`${phase("ROUND_RESULTS")} .account`);
  const id = await host.until(() => document.querySelector('a[href^="history#"]')?.hash.slice(1));
  const read = async (id) => (await fetch(`api/matches/${id}/journal`)).text();
  const journal = await host.evaluate(read, id);
  const own = journal.split("\n").filter((line) => line && JSON.parse(line).seat === 0);
  assert.match(own.join("\n"), input);
}

/** On a slow machine the results may have left the screen by themselves. */
async function backToLobby(host) {
  await host.evaluate(() => {
    [...document.querySelectorAll("button")].find((one) => one.textContent === "Continue")?.click();
  });
  await host.waitFor(phase("WAITING"));
}

async function flyToTheBoard(server, phone, tv, look) {
  await tv.goto(`${server.localUrl}board`);
  await tv.waitFor(".qr path[d^=M]");
  await phone.goto(await scan(tv));
  await phone.waitFor(phase("ready"));
  await tv.until(() => document.querySelector(".presence b")?.textContent === "1");
  await look("buffalo");
  await phone.hold({ x: 200, y: 300 });
  await phone.lift();
  await phone.waitFor('[data-run-state="submitted"]');
  await look("board");
}

/** Otherwise a driver that had stopped reporting errors would pass for ever. */
async function checkThatFaultsAreSeen(engine, page) {
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "0" }));
    const asset = document.querySelector("script[type=module]").src;
    import(new URL("../ui/dom.js", asset)).then(({ render }) => setTimeout(render));
  });
  const areBothSeen = async () => (await engine.faults()).length >= 2;
  await until(areBothSeen, "both planted faults are reported");
}
