/** @import { View } from "../../types/generated/pixel-pushers.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { banner, roster } from "../../action/hud.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { seatBadge, seatTag } from "../../ui/seats.js";

const MOST_MVPS_NAMED = 3;

/** @typedef {Pick<GameClient, "seat" | "matchTime">} Viewer */

/** The level, its clock, what to do now, and the scores. @param {View} view @param {Viewer} viewer */
export function hud(view, viewer) {
  const { phase, endsAt, level, totalLevels, layout } = view;
  const players = view.players.map(({ name, score, polarity, connected, isGhost }, seat) => ({
    seat,
    name,
    score,
    note: (isGhost && "ghost") || (!connected && "away") || (polarity === "attract" && "magnet"),
    isOut: isGhost,
  }));
  const remaining = players.filter(({ seat }) => !view.players[seat].hasLeft);
  const isTimed = phase === "LEVEL_PREVIEW" || phase === "ACTIVE";
  return [
    h(
      ".level",
      null,
      h("h2", null, h("span.chip", null, `${level}/${totalLevels}`), h("bdi", null, layout.name)),
      h(
        ".clock",
        null,
        isTimed && endsAt && countdown({ now: viewer.matchTime, endsAt, ticks: true }),
      ),
    ),
    phase === "LEVEL_PREVIEW" ? briefing(view, viewer) : task(view, viewer),
    roster(remaining, viewer.seat),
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

/** Before a level this is said beside the field, all of which must be in sight. @param {View} view @param {Viewer} viewer */
function briefing({ layout }, { seat }) {
  if (seat === null) return h("p.task", null, `Get ready! This one is ${layout.difficulty}`);
  return h(
    "p.task",
    null,
    "Get ready! ",
    h("span.action-for-keys", null, "Use the arrows or WASD "),
    h("span.action-for-touch", null, "Drag anywhere to move"),
  );
}

/** What lies over the field after a level. @param {View} view */
export function levelCard({ result, players }) {
  if (!result) return null;
  if (!result.cleared) {
    return banner("lost", h("h2.outcome", null, "Time's up!"), h("p", null, "The ball wins."));
  }
  const isCrowded = result.mvpSeats.length > MOST_MVPS_NAMED;
  const mvps = result.mvpSeats.map((seat) => {
    const { name } = players[seat];
    return isCrowded
      ? h("span", { role: "img", "aria-label": name }, seatBadge(seat))
      : seatTag(seat, name);
  });
  return banner(
    "won",
    h("h2.outcome", null, "Goal!"),
    h("p", null, `${(result.timeMs / 1000).toFixed(1)} s · time bonus +${result.timeBonus}`),
    mvps.length > 0 && h("p.row.mvp", null, h("span.chip", null, "MVP"), mvps),
  );
}
