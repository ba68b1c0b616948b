import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { button, example, setUp, startServer } from "./harness.mjs";

test("the development page shows each seat, and pauses, steps and lags", async (t) => {
  const world = await setUp(t, { binary: example("lowball"), args: ["--dev"] });
  const page = await world.laptop();
  await page.goto("dev?game=lowball&players=3&set.rounds=1&set.seconds=60");
  const [tv, first, second] = ["Big screen", "Player 1", "Player 2"].map((name) =>
    page.frameLocator(`iframe[title="${name}"]`),
  );
  await second.locator(".number .badge").waitFor();
  await tv.locator(".picked").nth(1).waitFor();
  assert.equal(await tv.locator(".number .badge").count(), 0);

  await button(page, "Pause").click();
  await button(page, "Resume").waitFor();
  const time = () => page.locator(".time").textContent().then(Number.parseFloat);
  await page.getByLabel("Added lag").selectOption("2000");
  await page.waitForRequest((request) => request.postDataJSON()?.elapsed === 0);
  const pausedAt = await time();
  const pressedAt = performance.now();
  await button(first, "9").click();
  await tv.locator(".number .badge").nth(2).waitFor();
  assert.ok(performance.now() - pressedAt > 1900);
  assert.equal(await time(), pausedAt);

  await button(page, "Reload screens").click();
  await tv.getByRole("heading", { name: /scores/ }).waitFor();
  await button(page, "Step").click();
  await page.getByRole("heading", { name: "Match over" }).waitFor();
  const stepped = (await time()) - pausedAt;
  assert.ok(Math.abs(stepped - 4) < 0.015, `${stepped} s, between times rounded to hundredths`);

  const other = await page.context().newPage();
  for (const [query, says] of [
    ["seed=abc", 'The seed cannot be "abc"'],
    ["players=2.5", '"players" cannot be "2.5"'],
    ["game=chess", '"game" cannot be "chess"'],
    ["set.rounds=many", '"rounds" must be a number'],
    ["set.round=2", 'no setting "round"'],
  ]) {
    await other.goto(`dev?${query}`);
    await other.getByRole("alert").getByText(says).waitFor();
  }
  await other.goto("dev?set.rounds=99");
  await other.locator("iframe").first().waitFor();
  for (const frame of await other.locator("iframe").all()) {
    await frame.contentFrame().locator(".game > *").first().waitFor();
  }
  const rounds = other.locator('[name="set.rounds"]');
  assert.equal(await rounds.inputValue(), await rounds.getAttribute("max"));

  const path = await page.getByRole("link", { name: "Journal" }).getAttribute("href");
  const journal = await fetch(world.server.localUrl + path);
  assert.match(await journal.text(), /"seat":0,"input":\{"pick":9\}/);
});

/** Each is a game's `index.js`, and what the page then says of it. */
const screen = (body) => `export const mount = (element, client) => {\n${body}\n};`;
const quiet = "return { update() {}, destroy() {} };";
const BROKEN = [
  ["\nconst = 1;", /^index.js:2:\d+SyntaxError/],
  ['import "./tpyo.js";', /There is no file tpyo.js/],
  ['\nimport { hh } from "../../ui/dom.js";', /^index.js:2:\d+SyntaxError.*'hh'/],
  ["export const mont = 1;", /must export `mount`/],
  [screen("nothing();"), /^index.js:2:1ReferenceError: nothing/],
  [screen("return { update: (view) => view.a.b };"), /^index.js:2:\d+TypeError/],
  [screen(`setTimeout(() => element.append(Symbol()));\n${quiet}`), /^index.js:2:\d+TypeError/],
  [screen(`Promise.reject(new Error("<b>"));\n${quiet}`), /^index.js:2:\d+Error: <b>/],
];

test("it shows a screen's errors, and the limits that a party has", async (t) => {
  const { browser, server } = await setUp(t, { binary: example("lowball"), args: ["--dev"] });
  // Unlike the harness's pages, it may throw.
  const page = await browser.newPage({ baseURL: server.url });
  let source = screen(quiet);
  await page.route("**/games/lowball/index.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: source }),
  );
  await page.goto("dev?game=lowball&players=2&set.seconds=60");
  const phone = page.frameLocator('iframe[title="Player 1"]');
  const noted = (hasText) => page.getByRole("listitem").filter({ hasText }).waitFor();
  const load = async (next) => {
    source = next;
    await button(page, "Reload screens").click();
  };
  await phone.locator(".game").waitFor();
  for (const [broken, says] of BROKEN) {
    await load(broken);
    await noted(says);
    // A party's player gets the same. A rejected promise leaves the screen as it was.
    if (!broken.includes("Promise")) await button(phone, "Reload").waitFor();
  }

  await load(screen(`Object.assign(element, { client }).append("Ready");\n${quiet}`));
  const game = phone.getByText("Ready");
  const send = (inputs) =>
    game.evaluate(({ client }, all) => Promise.all(all.map((one) => client.send(one))), inputs);
  const [large, huge] = await send([5000, 20_000].map((length) => "a".repeat(length)));
  assert.deepEqual([large.code, huge.code], ["INPUT_TOO_LARGE", "MESSAGE_TOO_LARGE"]);
  await noted("raise max_input_bytes");
  await noted("did not fit in a message of 16384 bytes");
  await game.evaluate(({ client }) => client.steer({ pick: 1 }));
  await noted("is_heading is false");
  await game.evaluate(({ client }) => {
    for (let sent = 0; sent < 300; sent++) client.send({ pick: 1 });
  });
  await noted("may send 25 actions");
});

test("it is there only with the flag, which alone reads screens anew", async (t) => {
  const binary = example("lowball");
  const plain = await startServer(t, { binary });
  const dev = await startServer(t, { binary, args: ["--dev"] });
  const name = `probe-${process.pid}.txt`;
  const probe = new URL(`../../../../../examples/new-game/screens/${name}`, import.meta.url);
  writeFileSync(probe, "edited");
  t.after(() => rmSync(probe));
  for (const [{ localUrl }, expected] of [
    [plain, 404],
    [dev, 200],
  ]) {
    const [assets] = (await (await fetch(localUrl)).text()).match(/assets\/\w+\//);
    const body = JSON.stringify({ id: 1, game: "lowball", players: 3, seed: 1, settings: {} });
    const deal = { method: "POST", headers: { "content-type": "application/json" }, body };
    assert.equal((await fetch(`${localUrl}api/dev/deal`, deal)).status, expected);
    for (const path of [
      "dev",
      "api/dev/journal",
      `${assets}dev/main.js`,
      `${assets}games/lowball/${name}`,
    ]) {
      assert.equal((await fetch(localUrl + path)).status, expected, path);
    }
    const outside = await fetch(`${localUrl}${assets}games/lowball/..%2FCargo.toml`);
    assert.equal(outside.status, 404);
  }
});
