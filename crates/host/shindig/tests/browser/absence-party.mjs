// A party in which one phone can be put to sleep.

import { setTimeout as sleep } from "node:timers/promises";
import { applyPatch } from "../../web/client/patch.js";
import { createParty, joinParty, pickGame, waitForStatus } from "./harness.mjs";
import { expectPlayers } from "./party-steps.mjs";
import { startProxy } from "./proxy.mjs";

const NAMES = ["Ana", "Bo", "Cy"];

/** Thirty phones share one machine, so each draws twice a second. */
function drawSeldom() {
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 500);
  window.cancelAnimationFrame = clearTimeout;
}

/** A page, with the `room`, `you` and `view` that it has been sent. */
async function openPhone(world, name, options) {
  const phone = { name, page: await world.phone(options), room: null, you: null, view: null };
  const hear = ({ payload }) => {
    const message = typeof payload === "string" ? JSON.parse(payload) : {};
    if (message.welcome) phone.view = null;
    for (const part of ["room", "you", "view"].filter((part) => message[part])) {
      phone[part] = applyPatch(phone[part], message[part]);
    }
  };
  phone.page.on("websocket", (socket) => socket.on("framereceived", hear));
  await phone.page.addInitScript(drawSeldom);
  return phone;
}

/** The game's fewest players, with the game chosen. The phone at `index` is the `sleeper`. */
export async function seatParty(t, world, game, index) {
  const network = await startProxy(t, world.server);
  const names = NAMES.slice(0, game.players);
  const open = (name, at) => openPhone(world, name, at === index ? { baseURL: network.url } : {});
  const phones = await Promise.all(names.map(open));
  const [host, ...guests] = phones;
  const code = await createParty(host.page, host.name);
  for (const { page, name } of guests) await joinParty(page, code, name);
  await expectPlayers(host.page, names);
  await pickGame(host.page, game.id, game.settings);

  const sleeper = phones[index];
  sleeper.beAway = async (ms, meanwhile) => {
    network.goDown();
    await Promise.all([sleep(ms), waitForStatus(sleeper.page, "offline"), meanwhile?.()]);
    network.comeBack();
    await sleeper.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await waitForStatus(sleeper.page, "playing");
  };
  return { host, phones, sleeper, others: phones.filter((phone) => phone !== sleeper) };
}
