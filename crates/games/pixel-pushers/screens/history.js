// A finished match: who pushed, and each level with its rings, magnets and goal.

/** @import { Deed, Story } from "../../history/types.js" */
/** @import { Level, LevelResult } from "../../types/generated/pixel-pushers.js" */
/** @import { GameLog } from "../../types/generated/protocol.js" */
import { bars, chapters, deeds, moments, section, who } from "../../history/story.js";
import { h } from "../../ui/dom.js";
import { clockTime, count } from "../../ui/words.js";
import { FIELD } from "./sizes.js";

/** @type {Story} */
export function story(log) {
  /** @type {Deed[] | undefined} */
  const stats = deeds(log, "game_complete")[0]?.playerStats;
  const effort = (/** @type {Deed} */ { pushes, waypointsHit, flipsReceived }) =>
    `${count(pushes, "push", "pushes")} · ${count(waypointsHit, "ring")} · ${flipsReceived}× magnet`;
  const pushes = stats?.map((one) => one.pushes) ?? [];
  return [
    stats &&
      section(
        "Who pushed",
        bars(log, pushes, (_, seat) => effort(stats[seat])),
      ),
    chapters(log, "level_start").map((run) => level(log, run)),
  ];
}

/** @param {GameLog} log @param {Deed[]} run */
function level(log, [{ levelIndex }, ...run]) {
  /** @type {Level} */
  const layout = log.initialState.layouts[levelIndex];
  /** @type {LevelResult | undefined} */
  const result = log.finalResults.data?.levels?.[levelIndex];
  const goal = run.find(({ type }) => type === "level_complete");
  const timedOut = run.some(({ type }) => type === "level_failed");
  const reached = run.filter(({ type }) => type === "waypoint_hit").length;
  return section(
    [`Level ${levelIndex + 1}: `, h("bdi", null, layout.name)],
    h(
      "p.row",
      null,
      goal
        ? h("span.chip.good", null, `Cleared in ${clockTime(goal.completionTime)}`)
        : h("span.chip.bad", null, timedOut ? "Out of time" : "Not finished"),
      h("span.chip", null, `${reached} of ${count(layout.waypoints.length, "ring")}`),
      goal && h("span.chip.bonus", null, `Time bonus +${goal.timeBonus} each`),
    ),
    map(layout, reached, goal !== undefined),
    moments(run.flatMap((deed) => moment(log, deed, result) ?? [])),
    result?.mvpSeats[0] !== undefined && h("p", null, "Most pushes: ", names(log, result.mvpSeats)),
  );
}

/** @param {GameLog} log @param {number[]} seats */
const names = (log, seats) => seats.map((seat) => [who(log, seat), " "]);

/** Times count from the start of the level. @param {GameLog} log @param {Deed} deed @param {LevelResult} [result] */
function moment(log, { type, elapsed, seat, targetSeat, waypointId, completionTime }, result) {
  switch (type) {
    case "polarity_flip":
      return { at: elapsed, what: [who(log, targetSeat), " became the magnet"] };
    case "waypoint_hit":
      return {
        at: elapsed,
        what: [`Ring ${waypointId} `, seat !== null && ["by ", who(log, seat)]],
      };
    case "level_complete": {
      const scorers = names(log, result?.scorerSeats ?? []);
      return { at: completionTime, what: [h("b", null, "Goal "), scorers[0] && ["by ", scorers]] };
    }
    case "level_failed":
      return { at: elapsed, what: "Time ran out" };
  }
}

/** @param {Level} level @param {number} reached @param {boolean} isCleared */
function map({ walls, waypoints, ballStart, goalZone }, reached, isCleared) {
  const color = (/** @type {boolean} */ isDone) => (isDone ? "#4be3a0" : "#d3c6ff");
  const label = (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y) =>
    h("text", { x, y: y + 8, "text-anchor": "middle", "font-size": 22, "font-weight": 800 }, text);
  return h(
    "svg.map",
    {
      viewBox: `0 0 ${FIELD.width} ${FIELD.height}`,
      role: "img",
      "aria-label": "The level’s walls, ball, rings and goal",
    },
    h("rect", { ...FIELD, rx: 12, fill: "#291e68" }),
    walls.map((wall) => h("rect", { ...wall, fill: "#7150d0" })),
    h("rect", { ...goalZone, rx: 6, fill: color(isCleared) }),
    label("Goal", goalZone.x + goalZone.width / 2, goalZone.y + goalZone.height / 2),
    waypoints.map(({ x, y }, index) => [
      h("circle", { cx: x, cy: y, r: 20, fill: color(index < reached) }),
      label(String(index + 1), x, y),
    ]),
    h("circle", { cx: ballStart.x, cy: ballStart.y, r: 12, fill: "#fff" }),
  );
}
