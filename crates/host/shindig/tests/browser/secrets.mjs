// For games with hidden information: the three kinds of viewer, and what each was sent.

import { applyPatch } from "../../web/client/patch.js";
import {
  button,
  createParty,
  joinParty,
  openBigScreen,
  pickGame,
  recordTraffic,
  startGame,
  waitForGame,
} from "./harness.mjs";

/**
 * Starts a match between Ana and Bo, on phones, and Cy, who has only a keyboard, with a big screen
 * on. Eve is watching, and the host has made her a spectator. Every page has its `traffic`.
 */
export async function seatEveryone(world, game, settings) {
  const open = async (device) => {
    const page = await device();
    return Object.assign(page, { traffic: recordTraffic(page) });
  };
  // The big screen's layout is the same at any size, and fewer pixels are quicker to draw.
  const smallTv = () => world.tv({ viewport: { width: 960, height: 540 } });
  const devices = [world.phone, world.phone, world.laptop, world.phone, world.phone, smallTv];
  const [ana, bo, cy, di, eve, tv] = await Promise.all(devices.map(open));
  const code = await createParty(ana, "Ana");
  await joinParty(bo, code, "Bo");
  await joinParty(cy, code, "Cy");
  await Promise.all([joinParty(eve, code, "Eve", { watch: true }), openBigScreen(tv, code)]);
  await pickGame(ana, game, settings);
  await startGame(ana);
  await button(ana, "Menu").click();
  await ana.getByRole("dialog").getByRole("button", { name: "Eve" }).click();
  await button(ana, "Make a spectator").click();
  await button(ana, "Show them every secret").click();
  await Promise.all([bo, cy, eve, tv].map(waitForGame));
  const joinLate = () => joinParty(di, code, "Di").then(() => waitForGame(di));
  return { ana, bo, cy, di, eve, tv, joinLate };
}

/**
 * Every message that a page got before the first view that `reveals`, each with the whole view that
 * it led to, since a patch can tell a secret without spelling it out.
 */
export function sentBefore(page, reveals) {
  const sent = [];
  let view = null;
  for (const message of page.traffic.received) {
    if (message.view) view = applyPatch(view, message.view);
    if (view && reveals(view)) return sent;
    sent.push({ message, view });
  }
  throw new Error("The secret was never revealed to this page.");
}

/** Presses Tab until `target` has the focus, as someone without a pointer must. */
export async function tabTo(target) {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`Tab never reached ${target}`);
}
