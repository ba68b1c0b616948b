import assert from "node:assert/strict";
import { test } from "node:test";
import { button, createParty, example, joinParty, recordTraffic, setUp } from "./harness.mjs";

test("the host types a setting undisturbed, and everyone sees it as text", async (t) => {
  const world = await setUp(t, { binary: example("doodle") });
  const [host, guest] = [await world.phone(), await world.phone()];
  const traffic = recordTraffic(host);
  const sent = () => traffic.sent.flatMap(({ command }) => command?.settings?.houseRule ?? []);
  const code = await createParty(host);
  await button(host, "Settings").click();
  const field = host.getByLabel("House rule");
  const shown = (text) => guest.getByText(`House rule: ${text}`, { exact: true }).waitFor();

  // With the clock stopped, a busy computer cannot put a pause between two keys.
  await host.clock.install();
  await host.clock.pauseAt(Date.now() + 1000);
  await field.pressSequentially("<b>No");
  await joinParty(guest, code, "Bo");
  await host.locator(".players [data-member]").nth(1).waitFor({ state: "attached" });
  await host.keyboard.type(" lines</b>");
  assert.deepEqual(sent(), []);
  await host.clock.runFor(1000);
  await shown("<b>No lines</b>");
  assert.deepEqual(sent(), ["<b>No lines</b>"]);

  const long = "🎉".repeat(61);
  await field.fill(long);
  await field.press("Enter");
  await host.getByText("at most 60 characters long, and this is 61").waitFor();
  await host.getByText("61 / 60").waitFor();
  assert.equal(await field.inputValue(), long);

  await field.fill("🎉".repeat(60));
  await button(host, "Close").click();
  await shown("🎉".repeat(60));
  assert.equal(await guest.evaluate(() => document.documentElement.scrollWidth), 360);
});
