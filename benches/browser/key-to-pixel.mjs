// How long a key press takes to move one's own avatar, against a real server on loopback.
//
//   SHINDIG_BIN=target/release/shindig node benches/browser/key-to-pixel.mjs [--presses N] [--quick]
//
// The time runs from the key event's timestamp to the end of the first animation frame whose canvas
// shows the avatar a whole pixel away. The keyboard's and the display's own delays are not in it.

import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import {
  installFinder,
  waitForGamePhase,
} from "../../crates/host/shindig/tests/browser/action.mjs";
import {
  createParty,
  joinParty,
  pickGame,
  setUp,
  startGame,
} from "../../crates/host/shindig/tests/browser/harness.mjs";

const GAMES = {
  "pixel-pushers": { activeDuration: 180, enablePolarityFlip: false },
  "scroll-soul": { baseScrollSpeed: 0.5, maxScrollSpeed: 1.5, enableAds: false },
  "token-race": {},
};
/** Long enough for the avatar to come to rest. */
const REST_MS = 260;
/** A random share of this is added, so that presses fall anywhere between two of the server's frames. */
const FRAME_MS = 1000 / 15;
const MOST_MATCHES = 20;

const { values } = parseArgs({
  options: { presses: { type: "string", default: "60" }, quick: { type: "boolean" } },
});
const presses = values.quick ? 5 : Number(values.presses);
if (!Number.isInteger(presses) || presses < 1)
  throw new Error("--presses must be a whole number from 1.");

/** Runs in the page. Times the next key press, or gives null if play ends first. */
function timeNextPress() {
  const start = window.findPlayer();
  window.timing = new Promise((done) => {
    const watch = (pressedAt) => {
      const drawnAt = performance.now();
      const at = window.findPlayer();
      if (!start || !at || !document.querySelector('.action[data-phase="ACTIVE"]')) done(null);
      else if (Math.abs(at.x - start.x) >= 1) done(drawnAt - pressedAt);
      else if (drawnAt - pressedAt > 2000) done(Number.POSITIVE_INFINITY);
      else requestAnimationFrame(() => watch(pressedAt));
    };
    // The screen has already asked for the next frame, so it draws before `watch` looks.
    const begin = ({ timeStamp }) => requestAnimationFrame(() => watch(timeStamp));
    addEventListener("keydown", begin, { once: true });
  });
}

/** Adds to `times` until there are enough or the match ends, as it does when the lava arrives. */
async function playMatch(world, game, times) {
  const player = await world.laptop({
    viewport: { width: 800, height: 480 },
    reducedMotion: "no-preference",
  });
  const idler = await world.phone({ viewport: { width: 320, height: 400 } });
  await player.addInitScript(installFinder);
  await joinParty(idler, await createParty(player, "Ana"), "Bo");
  await player.locator(".players [data-member]").nth(1).waitFor();
  await pickGame(player, game, GAMES[game]);
  await startGame(player);
  await waitForGamePhase(player, "ACTIVE");
  while (times.length < presses) {
    await sleep(REST_MS + Math.random() * FRAME_MS);
    const key = times.length % 2 ? "ArrowLeft" : "ArrowRight";
    await player.evaluate(timeNextPress);
    await player.keyboard.down(key);
    const time = await player.evaluate(() => window.timing);
    await player.keyboard.up(key);
    if (time === null) break;
    times.push(time);
  }
  await Promise.all([player, idler].map((page) => page.context().close()));
}

const cleanUps = [];
try {
  const world = await setUp({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  for (const game of Object.keys(GAMES)) {
    const times = [];
    for (let match = 0; times.length < presses; match++) {
      if (match === MOST_MATCHES) throw new Error(`Only ${times.length} presses in ${game}.`);
      await playMatch(world, game, times);
    }
    times.sort((a, b) => a - b);
    const rank = (share) => times[Math.ceil(share * times.length) - 1].toFixed(1);
    console.log(
      `${game}: median ${rank(0.5)} ms, p95 ${rank(0.95)} ms, most ${rank(1)} ms, of ${presses} presses`,
    );
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
