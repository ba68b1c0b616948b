// The network. Every fault comes out as an input to the state machine, never as an exception.

/** @import { ClientMessage, Input, Request, ServerMessage } from "./types.js" */

// The site may be mounted under a prefix, and serves this file among its versioned assets too.
const API = import.meta.url.replace(/(assets\/\w+\/)?shared\/room-client\/wire\.js$/, "api/room/");

const PATHS = {
  session: "session",
  start: "runs/start",
  finish: "runs/finish",
  pickups: "pickups",
};

/** @param {unknown[]} values */
const areText = (...values) => values.every((value) => typeof value === "string" && value !== "");

/** @param {unknown[]} values */
const areWhole = (...values) => values.every(Number.isSafeInteger);

/**
 * Whether what was parsed has the fields that the client relies on. It may also throw.
 * @param {ServerMessage} message
 */
function isWellFormed(message) {
  switch (message.type) {
    case "session":
      return areText(message.session, message.playerTag);
    case "registered":
      return areText(message.credential);
    case "acknowledged":
      return areText(message.batchId);
    case "error":
      return areText(message.code);
    case "snapshot": {
      const { version, serverTimeMs, progressEpoch, surge, leaderboards } = message.snapshot;
      return (
        areWhole(version, serverTimeMs, progressEpoch) &&
        Array.isArray(leaderboards) &&
        (surge === null || (areText(surge.eventId) && areWhole(surge.startsAtMs, surge.endsAtMs)))
      );
    }
    default:
      return message.type === "submitted";
  }
}

/** @param {ClientMessage} message */
const encode = (message) => JSON.stringify({ protocolVersion: 1, ...message });

/**
 * The message in `text`, or null if it is something else, such as a proxy's error page.
 * @param {string} text @returns {ServerMessage | null}
 */
function decode(text) {
  try {
    const message = JSON.parse(text);
    return message.protocolVersion === 1 && isWellFormed(message) ? message : null;
  } catch {
    return null;
  }
}

/** The reply, or null if there is none. @param {Request} message @param {AbortSignal} signal */
export async function post(message, signal) {
  try {
    const response = await fetch(API + PATHS[message.type], {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: encode(message),
      cache: "no-store",
      // A score should arrive even if the page is leaving.
      keepalive: message.type === "finish",
      signal,
    });
    return decode(await response.text());
  } catch {
    return null;
  }
}

/**
 * Opens the socket numbered `socket`, or returns null if the browser will not.
 * @param {number} socket @param {(input: Input) => void} report
 */
export function open(socket, report) {
  try {
    const link = new WebSocket(`${API.replace(/^http/, "ws")}ws`);
    link.onopen = () => report({ type: "opened", socket });
    link.onclose = () => report({ type: "lost", socket });
    link.onmessage = ({ data }) => {
      const message = decode(data);
      if (message) report({ type: "received", socket, message });
    };
    return {
      /** @param {ClientMessage} message */
      send(message) {
        if (link.readyState === WebSocket.OPEN) link.send(encode(message));
      },
      close: () => link.close(),
    };
  } catch {
    queueMicrotask(() => report({ type: "lost", socket }));
    return null;
  }
}
