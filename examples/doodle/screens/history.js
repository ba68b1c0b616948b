// A finished match: each word, who drew it and who got it.

/** @import { Deed, Story } from "../../history/types.js" */
import { chapters, moments, quoted, section, who } from "../../history/story.js";
import { h } from "../../ui/dom.js";
import { count } from "../../ui/words.js";

/** @type {Story} */
export function story(log) {
  const guessed = (/** @type {Deed} */ { at, seat, points }) => ({
    at,
    what: [who(log, seat), ` got it, for ${count(points, "point")}`],
  });
  return chapters(log, "turn").map(([{ seat, word }, ...rest]) =>
    section(
      [h("bdi", null, log.players[seat]), " drew ", quoted(word)],
      moments(rest.filter(({ type }) => type === "guessed").map(guessed)) ??
        h("p.muted", null, "Nobody got it."),
    ),
  );
}
