// The shared room on a big screen.

import { ART } from "../flappy-buffalo/art.js";
import { qrCode } from "../party/invite.js";
import { drive } from "../shared/room-client/browser.js";
import { api } from "../ui/api.js";
import { h, render } from "../ui/dom.js";
import { logo } from "../ui/logo.js";
import { meter, ranking } from "./parts.js";

/** @import { Connection, GameId, Leaderboard, Snapshot } from "../shared/room-client.js" */

/** The game that the board invites people to. */
const GAME = "flappy-buffalo";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {Snapshot | null} */
let snapshot = null;
/** @type {Connection} */
let connection = "connecting";
/** @type {{ url: string, rows: string[], localOnly: boolean } | null} */
let invite = null;

// It only watches, so it never counts as a player.
drive(
  {
    gameId: GAME,
    rulesVersion: "board",
    onSnapshot(newest) {
      snapshot = newest;
      draw();
    },
    onStatus(status) {
      connection = status.connection;
      if (connection === "online") fetchInvite();
      draw();
    },
  },
  () => false,
);

async function fetchInvite() {
  const query = new URLSearchParams({ url: new URL(GAME, location.href).href });
  invite = await api(`api/invite?${query}`).catch(() => invite);
  draw();
}

function draw() {
  const live = connection === "online" ? snapshot : null;
  const picture = (/** @type {string} */ src, /** @type {number} */ index) =>
    h("img.bob", { src, alt: "", style: { "--i": index * 3 } });
  document.body.classList.toggle("surge", Boolean(live?.surge));
  render(
    app,
    h("header", null, h("a", { href: "./" }, logo()), h("h1", null, "Live board"), presence(live)),
    h(
      "section.progress.panel",
      null,
      picture(ART.sun, 0),
      (live && meter(live)) ?? h("p.meter", null, "Grab suns and snowflakes. Climb the board."),
      picture(ART.snowflake, 1),
    ),
    h(".boards", null, shownBoards(snapshot?.leaderboards ?? []).map(board)),
    invitation(),
  );
}

/** @param {Snapshot | null} live */
function presence(live) {
  if (live) {
    const count = live.activePlayers;
    return h(
      "p.presence.live",
      null,
      h("b.pop", { key: count }, count.toLocaleString()),
      " playing now",
    );
  }
  const closed = connection === "closed" && "Cannot join. Allow cookies and reload";
  return h(
    "p.presence",
    { role: "status" },
    closed || (snapshot ? "Reconnecting…" : "Connecting…"),
  );
}

/**
 * One board a game: the fullest, and of those the newest. Anyone can invent a rules version, so
 * their names are never shown.
 * @param {Leaderboard[]} boards
 */
function shownBoards(boards) {
  /** @type {Map<GameId, Leaderboard["entries"]>} */
  const shown = new Map([[GAME, []]]);
  for (const { gameId, entries } of boards) {
    if (entries.length >= (shown.get(gameId)?.length ?? 0)) shown.set(gameId, entries);
  }
  return [...shown];
}

/** @param {[GameId, Leaderboard["entries"]]} board */
function board([gameId, entries]) {
  const title = h("h2", null, gameId.replaceAll("-", " "));
  return h("section.card.stack", { key: gameId }, title, ranking(entries, { places: 10 }));
}

function invitation() {
  const scannable = invite && !invite.localOnly && invite;
  return h(
    "aside.panel.stack",
    null,
    h("img.mascot.bob", { src: ART.buffalo, alt: "" }),
    scannable && [
      h("h2.scan", null, "Scan to play"),
      h(".scan", null, qrCode(scannable.rows)),
      h("p.scan.small.muted", null, scannable.url.replace(/^https?:\/\//, "")),
    ],
    h("a.button.primary", { href: GAME, class: scannable && "instead" }, "Play Flappy Buffalo"),
    invite?.localOnly && h("p.muted", null, "To let phones play, start Shindig with --lan."),
  );
}
