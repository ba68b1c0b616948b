// What someone sees who is not in the room: yet, or any more.

/** @import { Client } from "../client/client.js" */
/** @import { Rejection } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Visit } from "./types.js" */
import { h } from "../ui/dom.js";
import { logo } from "../ui/logo.js";
import { crowd } from "./home.js";
import { nameField, readName } from "./name.js";

/** @type {Record<string, string>} */
const TITLES = {
  REPLACED: "Playing somewhere else",
  KICKED: "You were removed",
  LEFT: "See you next time",
  ROOM_CLOSED: "The party is over",
  ROOM_NOT_FOUND: "No party here",
  ROOM_LOCKED: "The door is locked",
  ROOM_FULL: "Full house",
};

const KNOCK_EVERY_MS = 3000;

/**
 * Tries a locked door again and again, out of sight, so that the page does not flicker.
 * @param {() => Client<any, any>} connect
 * @param {() => void} onOpen called once there is any other answer
 * @returns {() => void} what stops it
 */
export function keepKnocking(connect, onOpen) {
  /** @type {Client<any, any> | undefined} */
  let client;
  const stopped = new AbortController();
  const hear = () => {
    if (client?.reason?.code === "ROOM_LOCKED") timer = setTimeout(knock, KNOCK_EVERY_MS);
    else if (client?.room || client?.reason) onOpen();
  };
  const knock = () => {
    client = connect();
    client.addEventListener("change", hear, { signal: stopped.signal });
  };
  let timer = setTimeout(knock, KNOCK_EVERY_MS);
  return () => {
    stopped.abort();
    clearTimeout(timer);
    client?.close();
  };
}

/**
 * @param {Visit} visit
 * @param {Rejection | null} reason `null` while the room has yet to answer
 * @param {(visit: Visit | null) => void} go
 */
export function door(visit, reason, go) {
  const needsName = reason?.code === "NAME_NEEDED" || reason?.code === "INVALID_NAME";
  return h(
    "main.door.middle",
    { key: reason?.code, tabindex: -1 },
    logo(),
    crowd(),
    reason && (needsName ? askName(visit, reason, go) : explain(visit, reason, go)),
  );
}

/** @param {Visit} visit @param {Rejection} reason @param {(visit: Visit) => void} go */
function askName(visit, reason, go) {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    go({ ...visit, role: event.submitter?.value ?? "player", name: readName(event.target) });
  };
  return h(
    "form.card.stack.pop",
    { onsubmit },
    h("h1", null, "Room ", h("span.code", null, visit.code)),
    nameField(visit.name),
    reason.code === "INVALID_NAME" && h("p.error", { role: "alert" }, reason.message),
    h("button.primary.large", { value: "player" }, "Join"),
    h("button.quiet", { value: "audience" }, "Just watch"),
    h("a.small", { href: `#${visit.code}/screen` }, "Be the big screen"),
  );
}

/** @param {Visit} visit @param {Rejection} reason @param {(visit: Visit | null) => void} go */
function explain(visit, { code, message }, go) {
  const again = { REPLACED: "Play here instead", LEFT: "Join again" }[code] ?? "Try again";
  const retry = () => (code === "STALE_CLIENT" ? location.reload() : go(visit));
  const isWrongCode = code === "ROOM_NOT_FOUND" || code === "INVALID_CODE";
  return h(
    ".card.stack.pop",
    { role: "alert" },
    h("h1", null, TITLES[code] ?? "Cannot join"),
    h("p", null, message),
    code === "ROOM_LOCKED" && visit.role !== "screen" && knocker(visit, go),
    isWrongCode && h("p.code.large", null, visit.code),
    !isWrongCode && code !== "ROOM_CLOSED" && h("button.primary", { onclick: retry }, again),
    h("button", { onclick: () => go(null) }, "Back to the start"),
  );
}

/** The host can give a place back through a locked door, to a name. @param {Visit} visit @param {(visit: Visit) => void} go */
function knocker(visit, go) {
  const ask = (/** @type {Child} */ rest) =>
    h("p.small.muted", null, "Were you in it on another device? ", rest);
  if (visit.name) {
    const name = h("b", null, h("bdi", null, visit.name));
    return ask(["Ask the host to give your place back to ", name, ". This page keeps trying."]);
  }
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    go({ ...visit, name: readName(event.target) });
  };
  return h(
    "form.stack",
    { onsubmit },
    ask("Knock, and the host can give your place back."),
    h(".join", null, nameField(), h("button.good", null, "Knock")),
  );
}
