/** @import { Effect, View } from "../../types/generated/scroll-soul.js" */
/** @import { Frame, GameClient } from "../../types/screen.js" */
import { banner, roster } from "../../action/hud.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { seatBadge, seatColor, seatTag } from "../../ui/seats.js";
import { lavaLevel, metres } from "./course.js";

/** @typedef {Pick<GameClient, "seat" | "matchTime">} Viewer */

/** What others see of an effect, and what its victim is told. @type {Record<Effect, { tag: string, told: string }>} */
export const EFFECTS = {
  obscure: { tag: "blinded", told: "Cookie wall" },
  push: { tag: "pushed", told: "Push notification" },
  slow: { tag: "slowed", told: "Buffering: half speed" },
  invert: { tag: "flipped", told: "Left is right" },
};

/**
 * The clock, the score and who is left.
 * @param {View} view
 * @param {Viewer} viewer
 * @param {Frame} [frame]
 */
export function hud(view, { seat, matchTime }, frame) {
  const { phase, endsAt, players, ads, finalRankings, pointsPerAd } = view;
  const hasAd = new Set(Object.values(ads).map(({ targetSeat }) => targetSeat));
  const rows = players.map(({ name, isAlive, isConnected, activeEffect, score }, index) => ({
    seat: index,
    name,
    score,
    isOut: !isAlive,
    note:
      (!isAlive && "out") ||
      (!isConnected && "away") ||
      (activeEffect && EFFECTS[activeEffect].tag) ||
      (seat === null && hasAd.has(index) && "ad"),
  }));
  const ranked = finalRankings.map((ranking) => rows[ranking.seat]);
  const ownScore = seat === null ? null : players[seat].score;
  return [
    h(
      ".tally",
      null,
      h("p.display", null, h("b", null, ownScore ?? frame?.world.score), " points"),
      phase === "ACTIVE" && endsAt && countdown({ now: matchTime, endsAt, ticks: true }),
    ),
    roster(phase === "GAME_OVER" ? ranked : rows, seat),
    frame && race(view, frame),
    seat !== null &&
      h(
        "p.help.muted.action-for-keys",
        null,
        `Arrows or A and D run. Space jumps. To close an ad for ${pointsPerAd} points, press the key beside its small ×.`,
      ),
  ];
}

/** Everyone's height above the lava, since the leaders are often off the screen. @param {View} view @param {Frame} frame */
function race({ players, stage }, { world, seats }) {
  const heights = seats.map(({ y }) => lavaLevel(stage, world.viewportY) - y);
  const most = Math.max(stage.height, ...heights);
  const lanes = players.map(({ isAlive }, seat) => {
    const height = isAlive ? Math.max(0, heights[seat]) : 0;
    return h(
      ".lane",
      { class: !isAlive && "is-out", style: { "--share": height / most, color: seatColor(seat) } },
      isAlive && h("small", null, metres(height)),
      seatBadge(seat),
    );
  });
  return h(".race", { "aria-hidden": true }, lanes);
}

/** How it ended, for this viewer. @param {View["players"]} players @param {number | null} seat */
function fate(players, seat) {
  if (seat !== null) return players[seat].isAlive ? "You survived!" : "You're toast!";
  return players.some(({ isAlive }) => isAlive) ? "The climb is over" : "The lava wins";
}

/** What lies over the climb. @param {View} view @param {Viewer} viewer */
export function notices({ phase, endsAt, players, winner, pointsPerAd }, { seat, matchTime: now }) {
  if (phase === "COUNTDOWN" && endsAt) {
    return banner(
      "ready",
      h("h2", null, "Climb or burn!"),
      h(".huge", null, countdown({ now, endsAt, bar: false, ticks: true })),
      h("p.small", null, `Close an ad with its small × for ${pointsPerAd} points.`),
    );
  }
  if (phase === "GAME_OVER") {
    return banner(
      "over",
      h("h2", null, fate(players, seat)),
      winner !== null && [
        h("p", null, seatTag(winner, players[winner].name)),
        h("p", null, "outlasted everyone"),
      ],
    );
  }
  if (seat === null) return null;
  const { isAlive, activeEffect, effectEndsAt } = players[seat];
  if (!isAlive) return h("p.notice.pop", { key: "out" }, "You're toast! Watch the rest.");
  if (!activeEffect || !effectEndsAt) return null;
  return [
    activeEffect === "obscure" &&
      h(
        ".cookie-wall.pop",
        null,
        h("h2", null, "Before you land…"),
        h("p", null, "We and our 1,408 partners would like to stand in front of your platforms."),
      ),
    h(
      ".notice.pop",
      { key: effectEndsAt, "data-effect": activeEffect },
      `Tricked! ${EFFECTS[activeEffect].told}`,
      countdown({ now, endsAt: effectEndsAt }),
    ),
  ];
}
