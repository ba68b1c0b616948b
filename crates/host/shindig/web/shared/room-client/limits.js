// The bounds that the service keeps too, and how patient the client is.

/** @import { Code } from "../room-client.js" */
/** @import { Outcome, Pickup } from "./types.js" */

export const TIMEOUT_MS = 8000;
export const BATCH_PICKUPS = 64;
export const BURST_PICKUPS = 512;
export const RUN_PICKUPS = 20_000;

/** @param {unknown} value */
export const isId = (value) => typeof value === "string" && value.length > 0 && value.length <= 128;

/** @param {number} value @param {number} most */
const isWhole = (value, most) => Number.isInteger(value) && value >= 0 && value <= most;

/** @param {string} runId @param {number} seed @returns {Code | null} */
export function checkStart(runId, seed) {
  if (!isId(runId)) return "BAD_RUN_ID";
  return isWhole(seed, 0xffff_ffff) ? null : "BAD_SEED";
}

/** @param {Pickup} pickup @returns {Code | null} */
export function checkPickup({ pickupId, basePoints }) {
  if (!isId(pickupId)) return "BAD_PICKUP_ID";
  return basePoints === 1 || basePoints === 3 ? null : "BAD_BASE_POINTS";
}

/** @param {Outcome} result @returns {Code | null} */
export function checkResult({ score, durationTicks }) {
  if (!isWhole(score, 1_000_000_000)) return "BAD_SCORE";
  return isWhole(durationTicks, 100_000_000) ? null : "BAD_DURATION";
}

/**
 * Whether trying again, perhaps with a new session, can succeed.
 * @param {Code} code
 */
export const isTransient = (code) =>
  code === "SESSION_EXPIRED" || code === "WRONG_PLAYER" || code === "UNAVAILABLE";

/**
 * The wait after one or more failures, doubling each time.
 * @param {number} first @param {number} failures @param {number} longest
 */
export const backoff = (first, failures, longest) => Math.min(first * 2 ** (failures - 1), longest);
