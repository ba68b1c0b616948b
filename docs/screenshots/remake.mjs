// Remakes the README's pictures from a real party: node docs/screenshots/remake.mjs

import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  addBots,
  button,
  createParty,
  joinParty,
  openBigScreen,
  pickGame,
  recordTraffic,
  setUp,
  startGame,
  useMenu,
  waitForResults,
} from "../../crates/host/shindig/tests/browser/harness.mjs";
import { until } from "../../crates/host/shindig/tests/browser/party-steps.mjs";

const snap = (page, name) =>
  page.screenshot({ path: fileURLToPath(new URL(`${name}.png`, import.meta.url)) });

test("screenshots", async (t) => {
  const world = await setUp(t);
  const host = await world.phone();
  const guest = await world.phone();
  const tv = await world.tv({ deviceScaleFactor: 0.5 });
  const traffic = recordTraffic(tv);
  const code = await createParty(host, "Ana");
  await joinParty(guest, code, "Bo");
  await openBigScreen(tv, code);
  await addBots(host, 4);
  await pickGame(host, "ranking-file", { rankingDuration: 20 });
  await tv.getByText("Ranking time: 20").waitFor();
  await snap(tv, "lobby");

  await startGame(host);
  await button(guest, /Lock/).waitFor();
  await snap(guest, "phone");
  for (const phone of [host, guest]) await button(phone, /Lock/).click();
  const isScored = ({ events }) => events?.some(({ type }) => type === "RF_ROUND_RESULTS");
  await until(() => traffic.received.some(isScored));
  await useMenu(host, "End the match");
  await waitForResults(tv);
  await tv.getByText("Result saved.").waitFor();
  await snap(tv, "results");

  await pickGame(host, "pixel-pushers");
  await startGame(host);
  await tv.getByRole("timer").getByText("87").waitFor();
  await snap(tv, "game");
});
