/** @import { View } from "../../types/generated/pixel-pushers.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { banner, roster } from "../../action/hud.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { seatTag } from "../../ui/seats.js";

/** @typedef {Pick<GameClient, "seat" | "matchTime">} Viewer */

/** The level, its clock, what to do now, and the scores. @param {View} view @param {Viewer} viewer */
export function hud(view, viewer) {
  const { phase, endsAt, level, totalLevels, layout } = view;
  const players = view.players.map(({ name, score, polarity, connected, isGhost }) => ({
    name,
    score,
    note: (isGhost && "ghost") || (!connected && "away") || (polarity === "attract" && "magnet"),
    isOut: isGhost,
  }));
  return [
    h(
      ".level",
      null,
      h("h2", null, h("span.chip", null, `${level}/${totalLevels}`), h("bdi", null, layout.name)),
      h(
        ".clock",
        null,
        phase === "ACTIVE" && endsAt && countdown({ now: viewer.matchTime, endsAt, ticks: true }),
      ),
    ),
    task(view, viewer),
    roster(players, viewer.seat),
  ];
}

/** @param {View} view @param {Viewer} viewer */
function task({ players, warning, layout, waypointsReached, result }, { seat, matchTime }) {
  const magnet = players.findIndex(({ polarity }) => polarity === "attract");
  if (warning) {
    const isOwn = warning.targetSeat === seat;
    return h(
      "p.task.is-warning",
      null,
      isOwn ? "You turn" : [h("bdi", null, players[warning.targetSeat].name), " turns"],
      " magnet in ",
      countdown({ now: matchTime, endsAt: warning.flipsAt, bar: false }),
    );
  }
  const isRingNext = waypointsReached < layout.waypoints.length;
  const target = isRingNext ? `ring ${waypointsReached + 1}` : "the goal";
  const isMagnet = magnet === seat;
  const order = isMagnet
    ? `You are the magnet! Lead it to ${target}`
    : `Push the ball to ${target}`;
  const ending = result && (result.cleared ? "Level cleared" : "Out of time");
  return h("p.task", { role: "status", class: isMagnet && "is-magnet" }, ending ?? order);
}

/** What lies over the field before and after a level. @param {View} view @param {Viewer} viewer */
export function levelCard({ phase, endsAt, level, layout, result, players }, viewer) {
  if (phase === "LEVEL_PREVIEW" && endsAt) {
    return banner(
      `preview ${level}`,
      h("p.small.muted", null, `Level ${level} · ${layout.difficulty}`),
      h("h2", { dir: "auto" }, layout.name),
      h(".huge", null, countdown({ now: viewer.matchTime, endsAt, bar: false, ticks: true })),
      viewer.seat !== null && [
        h("p.small.action-for-keys", null, "Move with the arrows or WASD"),
        h("p.small.action-for-touch", null, "Drag anywhere to move"),
      ],
    );
  }
  if (!result) return null;
  if (!result.cleared) {
    return banner("lost", h("h2.outcome", null, "Time's up!"), h("p", null, "The ball wins."));
  }
  const mvps = result.mvpSeats.map((seat) => seatTag(seat, players[seat].name));
  return banner(
    "won",
    h("h2.outcome", null, "Goal!"),
    h("p", null, `${(result.timeMs / 1000).toFixed(1)} s · time bonus +${result.timeBonus}`),
    mvps.length > 0 && h("p.row.mvp", null, h("span.chip", null, "MVP"), mvps),
  );
}
