// The room's bar and a list of scores, for the board and for a game.

import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";

/** @import { Leaderboard, Snapshot } from "../shared/room-client.js" */

/** When each snapshot was first drawn. @type {WeakMap<Snapshot, number>} */
const arrivals = new WeakMap();

/**
 * Progress, or the time left in a surge. A room without surges looks like one in which nothing has
 * been collected yet, so until then there is no bar.
 * @param {Snapshot} snapshot
 */
export function meter(snapshot) {
  const { progress, target, progressEpoch, surge, serverTimeMs } = snapshot;
  if (surge) {
    const arrivedAt = arrivals.get(snapshot) ?? performance.now();
    arrivals.set(snapshot, arrivedAt);
    const now = () => serverTimeMs + performance.now() - arrivedAt;
    return h(
      ".meter.surging",
      null,
      h("p", null, "Surge! Pickups count double"),
      countdown({ now, endsAt: surge.endsAtMs, total: surge.endsAtMs - surge.startsAtMs }),
    );
  }
  if (progress === 0 && progressEpoch === 0) return null;
  const bar = {
    role: "progressbar",
    "aria-label": "Progress to the next surge",
    "aria-valuenow": progress,
    style: { "--share": progress / target },
  };
  return h(
    ".meter",
    null,
    h("p", null, "Fill the bar for a ×2 surge"),
    h(".gauge", null, h(".track", bar), h("span", null, `${progress}/${target}`)),
  );
}

/**
 * @param {Leaderboard["entries"]} entries
 * @param {{ places: number, own?: string }} options how many rows, and the reader's own nickname,
 *   whose row takes the last place if it would be left out
 */
export function ranking(entries, { places, own }) {
  const ownIndex = entries.findIndex(({ nickname }) => nickname === own);
  const row = (/** @type {unknown} */ _, /** @type {number} */ line) => {
    const index = line === places - 1 ? Math.max(line, ownIndex) : line;
    const { nickname, score } = entries[index] ?? {};
    // A new key restarts the animation, so a new score stands out.
    return h(
      "li",
      {
        key: nickname ? `${nickname}:${score}` : index,
        class: [nickname ? "pop" : "vacant", index === ownIndex && "own"],
      },
      h("span.place", null, index + 1),
      h("span.name", null, nickname ?? (index === entries.length && "This could be you")),
      h("span.points", null, score?.toLocaleString()),
    );
  };
  return h("ol.ranking.plain", null, Array.from({ length: places }, row));
}
