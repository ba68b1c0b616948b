import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { button, createParty, setUp, waitForPhase } from "./harness.mjs";

const PAGES = readdirSync(new URL("../../web", import.meta.url), { recursive: true })
  .filter((name) => name.endsWith(".html"))
  .map((name) => `./${basename(name).replace(/(index)?\.html/, "")}`);

/** Runs in the page: a wake lock that is given only while `mayLock` is set, as Safari's after a tap. */
function installWakeLock() {
  window.locks = [];
  const request = async () => {
    if (!window.mayLock) throw new DOMException("Refused", "NotAllowedError");
    const lock = { released: false, release: async () => Object.assign(lock, { released: true }) };
    window.locks.push(lock);
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
}

test("what a device lacks", async (t) => {
  const { phone } = await setUp(t, { args: ["--dev"] });

  await t.test("each page tells an older browser what it needs, and starts nothing", async () => {
    const page = await phone();
    await page.addInitScript(() => {
      const { supports } = CSS;
      CSS.supports = (...query) => !query[0].includes("container") && supports(...query);
    });
    const sockets = [];
    page.on("websocket", (socket) => sockets.push(socket.url()));
    for (const address of PAGES) {
      await page.goto(address, { waitUntil: "commit" });
      await page.getByRole("alert").filter({ hasText: "Chrome 105, Safari 16" }).waitFor();
      assert.equal(await page.locator("body > *").count(), 1, address);
    }
    assert.deepEqual(sockets, []);
  });

  await t.test("each page says that it needs JavaScript", async () => {
    const page = await phone({ javaScriptEnabled: false });
    for (const address of PAGES) {
      await page.goto(address);
      assert.match(await page.locator("body").innerText(), /needs JavaScript/, address);
    }
  });

  await t.test("the wake lock is asked for again on a tap, and on coming back", async () => {
    const page = await phone();
    await page.addInitScript(installWakeLock);
    const released = () => page.evaluate(() => locks.map((lock) => lock.released));
    await createParty(page);
    assert.deepEqual(await released(), []);
    await page.evaluate("window.mayLock = true");
    await button(page, "Add a bot").tap();
    await button(page, "Add a bot").tap();
    assert.deepEqual(await released(), [false]);

    await page.evaluate(() => {
      locks[0].release();
      document.dispatchEvent(new Event("visibilitychange"));
    });
    assert.deepEqual(await released(), [true, false]);

    await page.goBack();
    await waitForPhase(page, "WAITING", { state: "detached" });
    await page.getByLabel("Your name").tap();
    assert.deepEqual(await released(), [true, true]);
  });
});
