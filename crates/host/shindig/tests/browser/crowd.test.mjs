// A party of a hundred: two phones and a big screen, plain sockets for the other people, and bots.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  checkAccessibility,
  createParty,
  example,
  joinParty,
  openBigScreen,
  setUp,
  useMenu,
  waitForGame,
  waitForPhase,
} from "./harness.mjs";
import { backToLobby, checkFits, checkNothingToScroll, person } from "./party-steps.mjs";

const PHONE = { viewport: { width: 390, height: 844 } };
const FIRST_NAMES = "Émile Priya Kwame Mei Oleksandra Sam Noor Bartholomew Yuki Tomás".split(" ");
const GUESTS = ["Adams", "Li", "Okafor", "Silva", "Wolff", "Novak"].flatMap((family) =>
  FIRST_NAMES.map((first) => `${first} ${family}`),
);

/** Joins as a new person through a bare socket of `page`, and returns a way to give commands. */
async function plainGuest(page, code, name) {
  const cookie = { name: "shindig_guest", value: randomBytes(32).toString("hex"), url: page.url() };
  await page.context().addCookies([cookie]);
  const guest = await page.evaluateHandle(dial, { code, name });
  return (type) => guest.evaluate(({ command }, type) => command(type), type);
}

async function dial({ code, name }) {
  const socket = new WebSocket(`ws://${location.host}/api/rooms/${code}/socket`);
  const send = (message) => socket.send(JSON.stringify(message));
  const next = (type) => new Promise((resolve) => socket.addEventListener(type, resolve));
  socket.onmessage = ({ data }) => data.includes?.('"now":') && send({ ping: 0 });
  await next("open");
  send({ hello: { protocol: 1, truncates: true, join: { name } } });
  await next("message");
  let seq = 0;
  return { command: (type) => send({ seq: ++seq, command: { type } }) };
}

/** Checks that pages fit their screens, and keeps a picture of each if asked to. */
async function inspect(step, pages) {
  for (const [name, page] of Object.entries(pages)) {
    const folder = process.env.SHINDIG_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `crowd-${step}-${name}.png`) });
    await (name === "tv" ? checkNothingToScroll(page) : checkFits(page));
  }
}

test("a party of a hundred gathers, plays, and finds itself in the results", async (t) => {
  const world = await setUp(t, { binary: example("arena") });
  const [host, bo, tv] = [await world.phone(PHONE), await world.phone(PHONE), await world.tv()];
  const code = await createParty(host);
  await openBigScreen(tv, code);
  const switchboard = await world.laptop();
  await switchboard.goto("./");
  const guests = [];
  for (const name of GUESTS) guests.push(await plainGuest(switchboard, code, name));
  await joinParty(bo, code, "Bo");
  const sheet = host.getByRole("dialog");

  await t.test("the host fills the empty seats at once, and the big screen names all", async () => {
    await button(host, "Bots…").click();
    await inspect("bots", { host });
    await button(sheet, "Fill 38 empty seats").click();
    for (const page of [host, bo, tv])
      await page.getByText("100 players", { exact: true }).waitFor();
    assert.equal(await tv.locator("[data-member]").count(), 100);
    const listed = await bo.locator(".players bdi").allTextContents();
    assert.deepEqual([listed.length, ...listed.slice(0, 2)], [6, "Bo", "Ana"]);
    await inspect("lobby", { host, bo, tv });
  });

  await t.test("the host finds one person and removes them", async () => {
    await button(host, "See all 100").click();
    await inspect("everyone", { host });
    await sheet.getByLabel("Find someone").fill("emile ok");
    assert.deepEqual(await sheet.locator("bdi").allTextContents(), ["Émile Okafor"]);
    await checkAccessibility(host);
    await person(sheet, "Émile Okafor").getByRole("button").click();
    await button(sheet, "Remove").click();
    await button(sheet, "Remove them").click();
    await tv.getByText("99 players").waitFor();
    assert.equal(await person(tv, "Émile Okafor").count(), 0);
    assert.equal(await person(tv, "Priya Okafor").count(), 1);
    guests.splice(GUESTS.indexOf("Émile Okafor"), 1);
    await button(host, "Add a bot").click();
  });

  await t.test("the instructions count the ready, and name the last who are not", async () => {
    await button(host, "Start").click();
    await waitForPhase(host, "INSTRUCTIONS");
    await Promise.all(guests.splice(0, 40).map((command) => command("ready")));
    await tv.getByText("40 of 61 ready").waitFor();
    await inspect("reading", { tv });
    await Promise.all(guests.map((command) => command("ready")));
    await bo.getByText("59 of 61 ready").waitFor();
    assert.deepEqual(await bo.locator(".readers bdi").allTextContents(), ["Ana", "Bo"]);
    await inspect("last-readers", { bo });
    await button(host, "Skip").click();
    await waitForGame(bo);
  });

  await t.test("the results show the first ten and one's own row", async () => {
    await useMenu(host, "End the match");
    await waitForPhase(tv, "ROUND_RESULTS");
    await inspect("results", { tv, bo });
    await backToLobby(host);
    await button(bo, "Last match").click();
    const rows = bo.locator("dialog [data-rank]:visible");
    assert.ok([10, 11].includes(await rows.count()));
    assert.equal(await rows.getByText("(you)").count(), 1);
    await bo.getByText("Show all 100").click();
    assert.equal(await rows.count(), 100);
    assert.equal(await rows.getByText("(you)").count(), 1);
  });

  await t.test("history shortens its lists, and a replay offers the whole view first", async () => {
    await bo.getByText("Result saved.").waitFor();
    await bo.goto("./history");
    await bo.getByText("and 96 others").click();
    await bo.getByText("Show all 100").waitFor();
    await inspect("history", { bo });
    await bo.getByRole("link", { name: "Watch the replay" }).click();
    await bo.getByLabel("Whose eyes").waitFor();
    const eyes = await bo.getByLabel("Whose eyes").locator("option").allTextContents();
    assert.deepEqual(eyes.slice(0, 4), ["Bo (you)", "The audience", "Everything", "Ana"]);
  });
});
