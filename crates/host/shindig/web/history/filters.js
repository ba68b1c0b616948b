// The form above the list of matches.

/** @import { Filter, HistoryPage, Listing } from "../types/generated/protocol.js" */
/** @import { Search } from "./search.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { choice, gameChoice } from "./page.js";

const FILTER_KEY = /^(is|min|max)\./;
const SORTS = [
  ["date desc", "Newest"],
  ["date asc", "Oldest"],
  ["score desc", "Highest score"],
  ["score asc", "Lowest score"],
  ["rank asc", "Best place"],
  ["rank desc", "Worst place"],
  ["duration desc", "Longest"],
  ["duration asc", "Shortest"],
];
const TRUTHS = [
  ["true", "Yes"],
  ["false", "No"],
];

/** The game whose filters are unfolded, so that the list is as it was after a visit to a match. */
let unfolded = "";

/** Changes that remove these keys. @param {string[]} keys */
export const without = (keys) => Object.fromEntries(keys.map((key) => [key, ""]));

/** @param {Listing[]} games @param {Search<HistoryPage>} search */
export function filterForm(games, search) {
  const game = games.find(({ id }) => id === search.get("game"));
  const inUse = search.keys.filter((key) => FILTER_KEY.test(key));
  const sort = search.get("sort") || "date";
  const order = search.get("order") || (sort === "rank" ? "asc" : "desc");
  const chooseSort = (/** @type {string} */ value) => {
    const [sort, order] = value.split(" ");
    search.set({ sort, order, page: "" });
  };
  const ontoggle = (/** @type {any} */ { target }) => {
    unfolded = target.open ? search.get("game") : "";
  };
  const words = { type: "search", maxlength: 100, placeholder: "A player, a game, a topic…" };
  return h(
    "form.finder.card",
    { role: "search", onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    h("label.field.words", null, "Search", typed(search, "search", words)),
    gameChoice(games, search.get("game"), (id) =>
      search.set({ ...without(inUse), game: id, page: "" }),
    ),
    choice("Sort by", SORTS, `${sort} ${order}`, chooseSort),
    game?.historyFilters[0] &&
      h(
        "details",
        { key: game.id, open: unfolded === game.id, ontoggle },
        h("summary", null, icon("sliders"), " Filters", inUse.length > 0 && ` (${inUse.length})`),
        h(
          ".filters",
          null,
          game.historyFilters.map((filter) => field(search, filter)),
        ),
      ),
  );
}

/** @param {Search<HistoryPage>} search @param {Filter} filter */
function field(search, { key, label, type }) {
  if (type === "range") {
    const bound = (/** @type {string} */ end, /** @type {string} */ placeholder) => {
      const name = `${label}, ${placeholder.toLowerCase()}`;
      const props = { type: "number", step: "any", placeholder, "aria-label": name };
      return typed(search, `${end}.${key}`, props);
    };
    const ends = h(".ends", null, bound("min", "At least"), "–", bound("max", "At most"));
    return h(".field", { key }, label, ends);
  }
  const chosen = search.get(`is.${key}`);
  const known = new Set([...(search.answer?.choices[key] ?? []), chosen].filter(Boolean));
  const options = type === "boolean" ? TRUTHS : [...known].map((value) => [value, value]);
  const choose = (/** @type {string} */ value) => search.set({ [`is.${key}`]: value, page: "" });
  return choice(label, [["", "Any"], ...options], chosen, choose, { key });
}

/** @param {Search<HistoryPage>} search @param {string} key @param {object} props */
function typed(search, key, props) {
  const oninput = (/** @type {any} */ { target }) =>
    search.set({ [key]: target.value, page: "" }, { isTyping: true });
  return h("input", { ...props, value: search.get(key), oninput });
}
