// How a game is shown before it is played.

/** @import { Listing } from "../types/generated/protocol.js" */
/** @import { Child, Props } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { characterBadge } from "../ui/seats.js";

const TINTS = ["--sky", "--lilac", "--mint", "--orange", "--pink", "--yellow"];

/** @type {Set<string>} */
const withoutIcon = new Set();

/** @param {Listing[]} games @param {string} id */
export const findGame = (games, id) => games.find((game) => game.id === id) ?? games[0];

/** The style that gives an element a game's colour as `--tint`. @param {Listing[]} games @param {Listing} game */
export const tint = (games, game) => ({
  "--tint": `var(${TINTS[games.indexOf(game) % TINTS.length]})`,
});

/** The game's own `icon.svg`, or else three characters. @param {Listing} game */
export function gameArt({ id }) {
  const src = new URL(`../games/${encodeURIComponent(id)}/icon.svg`, import.meta.url);
  const onerror = (/** @type {any} */ { target }) => {
    withoutIcon.add(id);
    target.remove();
  };
  const first = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return h(
    "span.art",
    { key: id },
    !withoutIcon.has(id) && h("img", { src: src.href, alt: "", onerror }),
    [0, 1, 2].map((step) => characterBadge(first + step * 5)),
  );
}

/** @param {Listing} game */
export function gameFacts({ minPlayers, maxPlayers, estimatedDurationSeconds }) {
  const players = minPlayers === maxPlayers ? minPlayers : `${minPlayers}–${maxPlayers}`;
  return `${players} players · ${Math.ceil(estimatedDurationSeconds / 60)} min`;
}

/**
 * A game as a button, or with no `onclick` as a plain tile.
 * @param {Listing[]} games
 * @param {Listing} game
 * @param {Props} props
 * @param {Child} [extra]
 */
export function gameTile(games, game, props, extra) {
  return h(
    props.onclick ? "button.tile" : "div.tile",
    { key: game.id, style: tint(games, game), ...props },
    gameArt(game),
    h("span.tile-name", null, game.displayName),
    h("span.tile-facts", null, gameFacts(game)),
    extra,
  );
}

/** A game with its description. @param {Listing[]} games @param {Listing} game @param {Child[]} more */
export function gameCard(games, game, ...more) {
  return h(
    ".game-card.card.pop",
    { key: game.id, style: tint(games, game) },
    gameArt(game),
    h("div", null, h("h2", null, game.displayName), h("p.small.muted", null, gameFacts(game))),
    h("p.blurb", null, game.description),
    more,
  );
}
