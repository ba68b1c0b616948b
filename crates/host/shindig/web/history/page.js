// What the history and leaderboard pages have in common.

/** @import { Listing } from "../types/generated/protocol.js" */
/** @import { Child, Props } from "../ui/dom.js" */
import { api } from "../ui/api.js";
import { h, render } from "../ui/dom.js";
import { logo } from "../ui/logo.js";
import { characterBadge } from "../ui/seats.js";

export const app = /** @type {HTMLElement} */ (document.getElementById("app"));

const PAGES = { history: "History", leaderboards: "Leaderboards" };

/** @param {keyof typeof PAGES} current @param {string} name its class @param {Child[]} content */
export function drawPage(current, name, ...content) {
  const link = (/** @type {[string, string]} */ [href, label]) =>
    h("a", { href, "aria-current": href === current && "page" }, label);
  render(
    app,
    h(
      "header.top-bar.site",
      null,
      h("a.home-link", { href: "./" }, logo()),
      h("nav", null, Object.entries(PAGES).map(link)),
    ),
    h(`main.page.stack.past.${name}`, { key: name, tabindex: -1 }, content),
  );
}

/** Something to say in place of the content. @param {string} title @param {Child[]} more */
export function notice(title, ...more) {
  const faces = [7, 2, 9].map((character, i) =>
    h("span.bob", { style: { "--i": i } }, characterBadge(character)),
  );
  return h(".notice.middle", null, h(".row.huge", null, faces), h("h2", null, title), more);
}

/** @param {Error} error @param {Child[]} actions */
export const failure = (error, ...actions) =>
  notice("That did not work", h("p", { role: "alert" }, error.message), h(".row", null, actions));

export const retryButton = (retry = () => location.reload()) =>
  h("button.primary", { onclick: () => retry() }, "Try again");

export const loading = () => h("p.middle.muted.display", { role: "status" }, "Loading…");

/** @param {keyof typeof PAGES} current @param {(games: Listing[]) => void} start */
export function withGames(current, start) {
  api("api/games").then(start, (error) =>
    drawPage(current, "failed", failure(error, retryButton())),
  );
}

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {string[][]} options each one's value and text
 * @param {string} value
 * @param {(value: string) => void} choose
 * @param {Props} [props]
 */
export function choice(label, options, value, choose, props) {
  const onchange = (/** @type {any} */ { target }) => choose(target.value);
  const drawn = options.map(([key, text]) => h("option", { key, value: key }, text));
  return h("label.field", props, h("span", null, label), h("select", { value, onchange }, drawn));
}

/** @param {Listing[]} games @param {string} id @param {(id: string) => void} choose */
export function gameChoice(games, id, choose) {
  const options = games.map((game) => [game.id, game.displayName]);
  return choice("Game", [["", "All games"], ...options], id, choose);
}
