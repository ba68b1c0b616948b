/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const RETRY_MS = 3000;
/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 3;

/** @param {Party} party */
const ownLink = ({ room }) => new URL(`#${room.code}`, location.href).href;

/** The server knows an address that phones can reach, and draws its QR code. @param {Party} party */
export async function loadInvite(party) {
  const page = new URL("./", location.href).href;
  try {
    party.local.invite = await api(
      `api/invite?${new URLSearchParams({ url: `${page}#${party.room.code}` })}`,
    );
    party.redraw();
  } catch {
    if (!party.client.reason) setTimeout(() => loadInvite(party), RETRY_MS);
  }
}

/** What to type into a phone's browser. @param {Party} party */
export function inviteAddress(party) {
  const { host, pathname } = new URL(party.local.invite?.url ?? ownLink(party));
  // Under a prefix, the last slash is part of the address.
  return pathname === "/" ? host : host + pathname;
}

/** @param {Party} party @param {Child} [action] */
export function inviteCard(party, action) {
  const { room, local } = party;
  return h(
    "section.invite.card",
    null,
    qrCode(local.invite?.rows ?? []),
    h(
      "div",
      null,
      h("p.small.muted", null, "Friends join at"),
      h("p.address", null, inviteAddress(party)),
      h("p.code", null, room.code),
    ),
    action,
    room.locked && h("p.note.error", null, "The room is locked."),
    local.invite?.localOnly &&
      h("p.note.small.muted", null, "To let phones join, start the server with --lan."),
  );
}

/** @param {Party} party */
export function bigScreenLink({ room }) {
  const props = { href: `#${room.code}/screen`, target: "_blank" };
  return h("a.button.quiet", props, icon("screen"), "Open the big screen");
}

/** @type {Sheet} */
export const inviteSheet = (party) => {
  const value = party.local.invite?.url ?? ownLink(party);
  const onfocus = (/** @type {any} */ { target }) => target.select();
  return {
    title: "Invite friends",
    body: [
      inviteCard(party),
      h("label.field", null, "Link to send", h("input", { readonly: true, value, onfocus })),
      bigScreenLink(party),
    ],
  };
};

/** @param {string[]} rows of "0" and "1" */
export function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, size, size].join(" ");
  const props = { viewBox, role: "img", "aria-label": "QR code of the link" };
  return h("svg.qr", props, h("path", { d: runs.join("") }));
}
