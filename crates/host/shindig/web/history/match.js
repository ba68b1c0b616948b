// One finished match.

/** @import { GameLog, HistoryEntry, Listing, MatchDetail } from "../types/generated/protocol.js" */
/** @import { Log } from "./types.js" */
import { gameArt, tint } from "../party/catalogue.js";
import { resultsOf } from "../party/results.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loadStyle, withStyles } from "../ui/style.js";
import { clockTime, spelledOut } from "../ui/words.js";
import { drawPage } from "./page.js";
import { section } from "./story.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A server may have dropped a game since. @param {Listing[]} games @param {HistoryEntry} match */
export const gameOf = (games, { game }) => games.find(({ id }) => id === game);

/** @param {Listing[]} games @param {HistoryEntry} match */
export const gameName = (games, match) => gameOf(games, match)?.displayName ?? match.game;

/** @param {Listing[]} games @param {HistoryEntry} match */
export function gameStamp(games, match) {
  const game = gameOf(games, match);
  return h("span.stamp", { style: game && tint(games, game) }, game && gameArt(game));
}

/** @param {HistoryEntry} match */
export const whenPlayed = ({ finishedAt, durationMs }) => [
  DATE.format(finishedAt),
  h("br"),
  `Lasted ${clockTime(durationMs)}`,
];

/** @param {MatchDetail} match */
export const journalUrl = ({ id }) => `api/matches/${id}/journal`;

/** @param {Listing[]} games @param {MatchDetail} match */
export function whyNoReplay(games, match) {
  const game = gameOf(games, match);
  if (match.journal === "incomplete") {
    return "There is no replay: this match’s journal has been deleted, or was not kept in full.";
  }
  if (!game) return "There is no replay: this server no longer has the game.";
  const played = match.log.rulesVersion;
  const oldest = game.oldestRulesVersion ?? game.rulesVersion;
  if (oldest <= played && played <= game.rulesVersion) return undefined;
  return `There is no replay: this match was played under version ${played} of the rules, and this server has version ${game.rulesVersion}.`;
}

/** @param {Listing[]} games @param {MatchDetail} match @param {AbortSignal} signal */
export async function showMatch(games, match, signal) {
  const { log, seat, players, winners } = match;
  const style = loadStyle(new URL("story.css", import.meta.url));
  const voidSeats = players.flatMap(({ isVoid }, seat) => (isVoid ? seat : []));
  const [story] = await Promise.all([tell({ ...log, voidSeats }), style]);
  if (signal.aborted) return;
  const seats = players.map(({ name, hasLeft }, member) => ({ name, member, left: hasLeft }));
  const ending = { results: match.results, winners, seats, listing: gameOf(games, match) };
  const results = resultsOf(null, { you: { member: seat } }, ending);
  document.title = `${gameName(games, match)} · History · Shindig`;
  drawPage(
    "history",
    "match",
    h("a.back", { href: "#" }, icon("left"), "Your matches"),
    h(".overview.stack", null, heading(games, match), results),
    h(".story.stack", null, story, settings(gameOf(games, match), log)),
  );
}

/** @param {Listing[]} games @param {MatchDetail} match */
function heading(games, match) {
  const why = whyNoReplay(games, match);
  return h(
    ".heading.card",
    null,
    gameStamp(games, match),
    h(
      "div",
      null,
      h("h2", null, gameName(games, match)),
      h("p.small.muted", null, whenPlayed(match)),
    ),
    match.summary && h("p.summary", { dir: "auto" }, match.summary),
    why && h("p.error", null, why),
    h(
      ".row",
      null,
      !why &&
        h("a.button.primary", { href: `#${match.id}/replay` }, icon("play"), "Watch the replay"),
      match.journal === "complete" &&
        h(
          "a.button.quiet",
          { href: journalUrl(match), download: true },
          icon("download"),
          "Download the journal",
        ),
    ),
  );
}

/**
 * The game's own account of a log. Without one, or if it cannot read a log from other rules, the
 * log is shown as it is.
 * @param {Log} log
 */
async function tell(log) {
  try {
    return (await import(`../games/${encodeURIComponent(log.game)}/history.js`)).story(log);
  } catch (error) {
    console.info("The log is shown as it is.", error);
    return (await withStyles(import("./plain-story.js"))).story(log);
  }
}

/** @param {Listing | undefined} game @param {GameLog} log */
function settings(game, log) {
  const line = (/** @type {[string, unknown]} */ [key, value]) => {
    const label = game?.settingsSchema.find((one) => one.key === key)?.label ?? spelledOut(key);
    const shown = typeof value === "boolean" ? (value ? "on" : "off") : value;
    return (
      shown !== "" && h("li.chip.setting-chip", null, `${label}: `, h("bdi", null, `${shown}`))
    );
  };
  const lines = Object.entries(log.settings).map(line);
  return lines.length > 0 && section("Settings", h("ul.row.plain", null, lines));
}
