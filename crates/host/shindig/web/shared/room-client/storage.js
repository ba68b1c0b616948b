// Runs kept for the next page. Each has its own key, so tabs never overwrite each other's.
// Storage may be blocked or full; then runs last only as long as the page.

import { checkResult, isId } from "./limits.js";

/** @import { StoredRun } from "./types.js" */

const PREFIX = "shindig-room:";

/** @param {string} key @param {StoredRun} run */
export function store(key, run) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ storedAt: Date.now(), run }));
  } catch {}
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {}
}

/** The stored runs, oldest first. @returns {StoredRun[]} */
export function load() {
  try {
    const keys = Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i) ?? "");
    const items = keys.filter((key) => key.startsWith(PREFIX)).flatMap(read);
    return items.sort((a, b) => a.storedAt - b.storedAt).map(({ run }) => run);
  } catch {
    return [];
  }
}

/**
 * The item under `key`, or none if it is damaged, in which case it is deleted.
 * @param {string} key @returns {{ storedAt: number, run: StoredRun }[]}
 */
function read(key) {
  try {
    const item = JSON.parse(localStorage.getItem(key) ?? "");
    const { runId, credential, result } = item.run;
    const hasCredential = typeof credential === "string" && credential !== "";
    if (isId(runId) && hasCredential && (result === null || !checkResult(result))) return [item];
  } catch {}
  localStorage.removeItem(key);
  return [];
}
