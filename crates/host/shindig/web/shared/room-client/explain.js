// A game plays on whatever the room refuses, so its author would otherwise miss their own mistakes.

/** @import { Code, RoomClientOptions } from "../room-client.js" */

/** @type {Partial<Record<Code, string>>} */
const MISTAKES = {
  UNKNOWN_GAME:
    "The room has no game with this gameId, so it plays offline. Unless the server names " +
    "others, the ids are flappy-buffalo, powder-day and pearl-street-dash.",
  BAD_RULES_VERSION: "rulesVersion must be a string of 1 to 128 characters.",
  BAD_RUN_ID: "runId must be a string of 1 to 128 characters.",
  BAD_SEED: "seed must be a whole number from 0 to 2^32 - 1.",
  BAD_SCORE: "score must be a whole number from 0 to 1,000,000,000.",
  BAD_DURATION: "durationTicks must be a whole number from 0 to 100,000,000.",
  BAD_PICKUP_ID: "pickupId must be a number, or a string of 1 to 128 characters.",
  BAD_BASE_POINTS: "basePoints must be 1 or 3.",
  UNKNOWN_RUN: "startRun was not given this runId, or the server has since lost its storage.",
};

/**
 * Gives a function that explains each kind of mistake in the console, once.
 * @param {RoomClientOptions["gameId"]} gameId
 */
export function explainer(gameId) {
  const explained = new Set();
  return (/** @type {Code} */ code) => {
    if (!MISTAKES[code] || explained.has(code)) return;
    explained.add(code);
    console.warn("Shared room, gameId", gameId, `(${code}): ${MISTAKES[code]}`);
  };
}
