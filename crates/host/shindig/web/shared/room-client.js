// The shared room's public module. room-client.d.ts describes it.

import { drive } from "./room-client/browser.js";

/**
 * Joins the shared room in the background. It returns at once and never throws.
 * @param {import("./room-client.js").RoomClientOptions} options
 * @returns {import("./room-client.js").RoomClient}
 */
export function createRoomClient(options) {
  return drive(options, () => globalThis.document?.visibilityState !== "hidden");
}
