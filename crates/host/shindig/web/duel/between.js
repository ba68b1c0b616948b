// A room before a round, and after one.

/** @import { Duellist } from "../types/generated/protocol.js" */
/** @import { Visit } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { seatBadge } from "../ui/seats.js";
import { guardTaps } from "../ui/taps.js";
import { boardPanel } from "./board.js";
import { rules } from "./frame.js";
import { departureLine, lostRoundCard, resultCard } from "./result.js";

/** @param {Visit} visit */
export function betweenRounds(visit) {
  const { about, room, label, board, hasLostRound } = visit;
  const result = room.results.at(-1);
  const isAlone = room.players.length < 2;
  const outcome = hasLostRound ? lostRoundCard() : result && resultCard(result, label, about.game);
  const departure = room.departure && h("p.card.departure", null, departureLine(room.departure));
  const panels = [rules(about), boardPanel(board, label)];
  return h(
    "main.between",
    { key: room.phase, tabindex: -1 },
    h(
      ".scroll",
      { tabindex: 0 },
      h(
        ".page.duel-columns",
        null,
        h(".stack", null, departure, outcome, seats(visit, !outcome), isAlone && invitation(visit)),
        h(".stack", null, outcome ? panels.reverse() : panels),
      ),
    ),
    !isAlone && readiness(visit),
  );
}

/** @param {Visit} visit @param {boolean} isFirst whether it heads the screen */
function seats({ about, room, you }, isFirst) {
  /** @param {Duellist | undefined} player @param {number} seat */
  const side = (player, seat) =>
    h(
      ".side",
      { "data-seat": seat, class: !player?.connected && "is-absent" },
      isFirst && h("span.huge", { class: player?.ready && "bob" }, seatBadge(seat)),
      h("bdi", null, player?.label ?? "Empty seat", seat === you.seat && " (you)"),
      standing(player),
    );
  const [left, right] = [0, 1].map((seat) => side(room.players[seat], seat));
  return h(
    "section.panel.stack.seats",
    { "aria-label": "Players" },
    isFirst && h("h1", null, about.game.displayName),
    h(".versus", null, left, h("span.display", null, "vs"), right),
  );
}

/** @param {Duellist | undefined} player */
function standing(player) {
  if (player?.ready) return h("span.chip.good", null, icon("check"), "Ready");
  const words = player?.connected ? "Not ready" : "Not connected";
  return h("span.chip", null, player ? words : "Waiting…");
}

/** @param {Visit} visit */
function invitation({ you, run }) {
  const onfocus = (/** @type {any} */ { target }) => target.select();
  const field = { readonly: true, value: you.invitation, onfocus, "aria-label": "Your invitation" };
  return h(
    "section.card.stack.invitation",
    null,
    h("h2", null, "Invite your rival"),
    you.invitation
      ? [
          h("input.secret", field),
          h("p", null, "They sign in on this page with their own key, then enter this."),
        ]
      : h(
          "p",
          null,
          "The server restarted. Your invitation still works, but cannot be shown again.",
        ),
    h("button.quiet", { onclick: () => run({ type: "newInvitation" }) }, "New invitation"),
  );
}

/** @param {Visit} visit */
function readiness({ room, you, client, run }) {
  const ready = room.players[you.seat ?? 0].ready;
  const onclick = () => {
    if (client.status !== "playing") return;
    run({ type: "ready", ready: !ready });
    // The same button takes it back.
    guardTaps();
  };
  const offer = room.phase === "RESULTS" ? "Play again" : "Ready";
  return h(
    ".readiness",
    null,
    h(
      "button.large",
      { onclick, class: !ready && "primary", "aria-disabled": client.status !== "playing" },
      ready ? "Not yet" : offer,
    ),
    h(
      "p.small.muted",
      { role: "status" },
      ready ? "Waiting for your rival…" : "It starts when you both press.",
    ),
  );
}
