// The best players, in one game or all of them.

/** @import { Leaderboard, LeaderboardRow, Listing, Measure } from "../types/generated/protocol.js" */
import { podium, table } from "../party/podium.js";
import { h } from "../ui/dom.js";
import { count, ordinal } from "../ui/words.js";
import { without } from "./filters.js";
import { ownName } from "./own-name.js";
import { drawPage, failure, gameChoice, loading, notice, retryButton, withGames } from "./page.js";
import { Search } from "./search.js";

const MEASURES = { best: "Best score", total: "Total", wins: "Wins" };
const PERIODS = { all: "All time", month: "This month", week: "This week" };

withGames("leaderboards", (games) => {
  /** The measure that the answer on show was ranked by. */
  let by = "best";
  /** @type {Search<Leaderboard>} */
  const search = new Search("api/leaderboard", /^(game|by|period)$/, () => {
    if (!search.isBusy) by = search.get("by") || "best";
    drawPage(
      "leaderboards",
      "leaders",
      h("h1", null, "Leaderboards"),
      h(".stack", null, form(games, search), aboutYou(search)),
      h(".found.stack", { "aria-busy": search.isBusy }, board(search, /** @type {Measure} */ (by))),
    );
  });
  search.ask();
});

/** @param {Listing[]} games @param {Search<Leaderboard>} search */
function form(games, search) {
  /** @param {string} label @param {string} name @param {Record<string, string>} options */
  const switcher = (label, name, options) => {
    const chosen = search.get(name) || Object.keys(options)[0];
    const option = (/** @type {[string, string]} */ [value, text]) => {
      const onchange = () => search.set({ [name]: value });
      const radio = h("input", { type: "radio", name, checked: value === chosen, onchange });
      return h("label", null, radio, text);
    };
    const group = { role: "radiogroup", "aria-label": label };
    return h(".switcher", group, Object.entries(options).map(option));
  };
  return h(
    "form.card.stack",
    null,
    gameChoice(games, search.get("game"), (game) => search.set({ game })),
    switcher("Rank by", "by", MEASURES),
    switcher("Period", "period", PERIODS),
  );
}

/** @param {Search<Leaderboard>} search */
function aboutYou(search) {
  const { answer } = search;
  if (!answer?.ownName) return null;
  const own = answer.ownRow ?? answer.rows.find(({ isYou }) => isYou);
  const place = own ? `You are ${ordinal(own.rank)}.` : "You are not on this board.";
  return ownName(answer.ownName, place, () => search.ask());
}

/** @param {Search<Leaderboard>} search @param {Measure} by */
function board(search, by) {
  const { answer, error, keys } = search;
  if (error) {
    const reset = h("button", { onclick: () => search.set(without(keys)) }, "Show all games");
    const retry = retryButton(() => search.ask());
    return failure(error, retry, keys.length > 0 && reset);
  }
  if (!answer) return loading();
  if (answer.rows.length === 0) {
    return notice(
      "Nobody yet",
      h("p", null, "Play a match to its end, and first place is yours."),
      h("a.button.primary", { href: "./" }, "Play a game"),
    );
  }
  const placings = answer.rows.map((row) => placing(row, by));
  return [
    placings[0].score > 0 && podium(placings),
    table(placings),
    answer.ownRow && [
      h("p.gap.muted", { "aria-hidden": true }, "⋮"),
      table([placing(answer.ownRow, by)]),
    ],
    h(
      "p.footnote.small.muted",
      null,
      "Only matches that ran to their end count, and only wins over another person. ",
      "Months and weeks are in UTC, weeks from Monday.",
    ),
  ];
}

/** @param {LeaderboardRow} row @param {Measure} by */
function placing(row, by) {
  const { rank, name, isYou, best, total, wins, played } = row;
  const figures = {
    best: `best ${best.toLocaleString("en")}`,
    total: `total ${total.toLocaleString("en")}`,
    wins: count(wins, "win"),
  };
  const others = Object.entries(figures).flatMap(([key, text]) => (key === by ? [] : text));
  const detail = [count(played, "match", "matches"), ...others].join(" · ");
  // Nobody has a seat here, so a name picks the character, the same on every board.
  const character = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return { character, name, rank, score: row[by], isMe: isYou, detail };
}
