/** @import { Client, Status } from "../client/client.js" */
import { h } from "./dom.js";

/** The version of the page's files, which is the folder that they are served from. */
export const ASSETS = new URL("..", import.meta.url).pathname.split("/").at(-2);

const MOST_RELOADS = 12;

/** @type {Partial<Record<Status, string>>} */
const WORDS = {
  connecting: "Connecting…",
  syncing: "Catching up…",
  offline: "Offline. Trying again…",
};

/** Says what is wrong with a connection, while something is. @param {Status} status */
export function statusBanner(status) {
  return h(".connection", { role: "status" }, WORDS[status] && h("p", null, WORDS[status]));
}

/**
 * Reloads a page whose files are out of date. During a rolling upgrade it can take a few tries to
 * reach a node of the room's version, but a cache might serve the same files for ever.
 * @param {Client<any, any>} client
 * @returns {boolean} whether it is reloading
 */
export function reloadIfStale(client) {
  const tries = history.state?.stale === ASSETS ? history.state.reloads : 0;
  if (client.reason?.code !== "STALE_CLIENT" || tries >= MOST_RELOADS) return false;
  history.replaceState({ ...history.state, stale: ASSETS, reloads: tries + 1 }, "");
  setTimeout(() => location.reload(), tries * 250);
  return true;
}
