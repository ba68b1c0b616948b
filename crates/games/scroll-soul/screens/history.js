// A finished match: the climb, the rising speed, the streaks, and each ad and fall.

/** @import { Deed, Story } from "../../history/types.js" */
/** @import { GameLog } from "../../types/generated/protocol.js" */
import { bars, chart, deeds, moments, section, who } from "../../history/story.js";
import { h } from "../../ui/dom.js";
import { seatColor } from "../../ui/seats.js";
import { count } from "../../ui/words.js";

const LAVA = "#ff7a1a";
const AD = "#fff";
const FALL = "#ffffff66";

const pixels = (/** @type {number} */ height) => `${height.toLocaleString("en")} px`;

/** @type {Story} */
export function story(log) {
  const facts = /** @type {Record<string, number>[]} */ (log.digest.facts);
  const [heights, combos] = ["distanceTraveled", "combos"].map((key) => facts.map((of) => of[key]));
  const streak = (/** @type {number} */ combo, /** @type {number} */ seat) =>
    `${combo} in a row · ${count(facts[seat].platformsCollected, "platform")}`;
  const lines = deeds(log).flatMap((deed) => moment(log, deed) ?? []);
  const samples = deeds(log, "height_sample").filter(({ elapsed }) => elapsed > 0);
  return [
    section("The climb", samples.length > 0 && climb(log, samples), bars(log, heights, pixels)),
    samples.length > 0 && section("Scroll speed", speed(log, samples)),
    section("Longest streaks", bars(log, combos, streak)),
    lines.length > 0 && section("Ads and falls", moments(lines)),
  ];
}

/** @param {GameLog} log @param {Deed[]} samples */
function climb(log, samples) {
  const climbers = log.players.map((_, seat) => {
    const alive = samples.filter(({ heights }) => typeof heights[seat] === "number");
    const fall = deeds(log, "player_eliminated").filter((deed) => deed.seat === seat);
    const points = [
      [0, 0],
      ...alive.map(({ elapsed, heights }) => [elapsed, Math.max(0, heights[seat])]),
      ...fall.map(({ survivalTime, height }) => [survivalTime, Math.max(0, height)]),
    ];
    return { name: who(log, seat), color: seatColor(seat), points };
  });
  const levels = samples.map(({ elapsed, lavaHeight }) => [elapsed, Math.max(0, lavaHeight)]);
  const lava = { name: "Lava", color: LAVA, points: [[0, 0], ...levels], isArea: true };
  const top = Math.max(...climbers.flatMap(({ points }) => points.map(([, height]) => height)));
  const ads = deeds(log, "ad_spawned").map(({ elapsed }) => [elapsed, top / 12]);
  const falls = deeds(log, "player_eliminated").map(({ survivalTime, height }) => [
    survivalTime,
    Math.max(top / 6, height),
  ]);
  const series = [lava, ...marks("Ads", AD, ads), ...marks("Falls", FALL, falls), ...climbers];
  return chart(
    "Each player’s height over time, above the lava, with ads and falls",
    series,
    pixels,
  );
}

/** An upright stroke to each point, if there are any. @param {string} name @param {string} color @param {number[][]} tips */
function marks(name, color, tips) {
  const points = tips.flatMap(([at, height]) => [0, height, 0].map((value) => [at, value]));
  return points.length > 0 ? [{ name, color, points }] : [];
}

/** @param {GameLog} log @param {Deed[]} samples */
function speed({ initialState }, samples) {
  const later = samples.map(({ elapsed, scrollSpeed }) => [elapsed, scrollSpeed]);
  const points = [[0, initialState.initialScrollSpeed], ...later];
  const times = (/** @type {number} */ value) => `${Math.round(value * 100) / 100}×`;
  const label = `It went from ${times(points[0][1])} to ${times(points[later.length][1])}`;
  return chart(label, [{ name: "Speed", color: LAVA, points }], times);
}

/** Times count from the end of the countdown. @param {GameLog} log @param {Deed} deed */
function moment(log, { type, seat, elapsed, survivalTime, height, tricked, usedFakeX }) {
  if (type === "player_eliminated") {
    const fate = h("span.chip.bad", null, `Out at ${pixels(Math.max(0, height))}`);
    return { at: survivalTime, what: [who(log, seat), " ", fate] };
  }
  if (type !== "ad_dismissed") return undefined;
  const mistake = usedFakeX ? " fell for a fake close button" : " fell for an ad";
  return { at: elapsed, what: [who(log, seat), tricked ? mistake : " closed an ad"] };
}
