// The browser module's getScoringContext in a surge, when it has to read the clock.

import assert from "node:assert/strict";
import { openPage, snapshot } from "../crates/host/shindig/tests/node/room-page.mjs";
import { printNanoseconds } from "./peers/timing.mjs";

const page = openPage({ after() {} });
await page.connect();
await page.receive(snapshot({ version: 2, surge: { eventId: "e", startsAtMs: 0, endsAtMs: 9e6 } }));
await printNanoseconds(10_000, () => {
  let sum = 0;
  for (let tick = 0; tick < 10_000; tick++) sum += page.client.getScoringContext().multiplier;
  assert.equal(sum, 20_000);
});
page.client.close();
