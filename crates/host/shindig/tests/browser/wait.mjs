// Waiting for something that another process does.

import { setTimeout as sleep } from "node:timers/promises";

/** A whole round of a duel, and time to spare on a busy machine. */
export const TIMEOUT_MS = 120_000;

/** Polls until `probe` gives something, and returns that. */
export async function until(probe, what = probe) {
  // Made here, it points at the caller.
  const failure = new Error(`never came true: ${what}`);
  for (const end = Date.now() + TIMEOUT_MS; Date.now() < end; await sleep(15)) {
    const found = await probe();
    if (found) return found;
  }
  throw failure;
}
