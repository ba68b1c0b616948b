// One player's past matches.

/** @import { HistoryEntry, HistoryPage, Listing } from "../types/generated/protocol.js" */
import { andOthers, isCrowd } from "../ui/crowd.js";
import { h } from "../ui/dom.js";
import { cutShort, explanation } from "../ui/ending.js";
import { count, ordinal } from "../ui/words.js";
import { filterForm, without } from "./filters.js";
import { gameName, gameOf, gameStamp, whenPlayed } from "./match.js";
import { app, drawPage, failure, loading, notice, retryButton } from "./page.js";
import { noteScroll } from "./scroll.js";
import { Search } from "./search.js";

const PAGE_SIZE = 20;
/** How many of a crowd a row names. */
const NAMES_SHOWN = 3;
const KEYS = /^(search|game|sort|order|page|(is|min|max)\..+)$/;

/**
 * @param {Listing[]} games
 * @param {AbortSignal} signal
 * @returns {Promise<void>} settled once the first answer has been drawn
 */
export function showList(games, signal) {
  return new Promise((resolve) => {
    /** @type {Search<HistoryPage>} */
    const search = new Search("api/matches", KEYS, () => {
      draw(games, search);
      if (!search.isBusy) resolve();
    });
    signal.addEventListener("abort", () => search.stop());
    search.ask();
  });
}

/** @param {Listing[]} games @param {Search<HistoryPage>} search */
function draw(games, search) {
  drawPage(
    "history",
    "list",
    h("h1", null, "Your matches"),
    !hasNeverPlayed(search) && filterForm(games, search),
    h("p.visually-hidden", { role: "status" }, found(search)),
    h(".found.stack", { "aria-busy": search.isBusy }, content(games, search)),
  );
}

/** @param {Search<HistoryPage>} search */
const hasNeverPlayed = ({ answer, keys, isBusy }) =>
  answer?.total === 0 && keys.length === 0 && !isBusy;

/** @param {Search<HistoryPage>} search */
const found = ({ answer }) => answer && count(answer.total, "match", "matches");

/** @param {Listing[]} games @param {Search<HistoryPage>} search */
function content(games, search) {
  const { answer, error, keys } = search;
  const clear = { onclick: () => search.set(without(keys)) };
  const showAll = keys.length > 0 && h("button", clear, "Show all matches");
  if (error) {
    const retry = retryButton(() => search.ask());
    return failure(error, retry, showAll);
  }
  if (hasNeverPlayed(search)) {
    return notice(
      "No matches yet",
      h("p", null, "Each match that you play in this browser will be here, with its replay."),
      h("a.button.primary", { href: "./" }, "Play a game"),
    );
  }
  if (!answer || (answer.total === 0 && keys.length === 0)) return loading();
  if (answer.matches.length === 0) {
    return notice("Nothing found", h("p", null, "None of your matches fits that."), showAll);
  }
  const rows = answer.matches.map((match) => row(games, match));
  return [h("ol.matches.plain", null, rows), pager(search, answer.total)];
}

/** @param {Listing[]} games @param {HistoryEntry} match */
function row(games, match) {
  const { rank, score } = match.players[match.seat];
  const others = match.players.filter(({ isVoid }, seat) => seat !== match.seat && !isVoid);
  const named = isCrowd(others.length + 1) ? others.slice(0, NAMES_SHOWN) : others;
  const unnamed = others.length - named.length;
  const names = named.map(({ name }, index) => [index ? ", " : "With ", h("bdi", null, name)]);
  const short = cutShort(match);
  const hasWon = match.winners.includes(match.seat);
  // Only a match that ran its course gives medals, and gold is for a win.
  const hasMedal = hasWon || (!short && rank !== 1);
  const result = [
    rank !== null && h("span.place.display", { class: hasMedal && `place-${rank}` }, ordinal(rank)),
    score !== null && h("span.small", null, count(score, "pt")),
  ];
  const isVoided = match.outcome === "aborted" && match.reason !== "ABORTED";
  const summary = isVoided ? explanation(match, gameOf(games, match)) : match.summary;
  // A game's own summary may begin with the same words.
  const status = short ? !summary?.startsWith(short) && short : hasWon && "Won";
  return h(
    "li",
    { key: match.id },
    h(
      "a.panel",
      { href: `#${match.id}` },
      gameStamp(games, match),
      h(
        "div",
        null,
        h("h2", null, gameName(games, match)),
        h("p.small.muted", null, whenPlayed(match)),
      ),
      h(".result", null, result),
      h(
        "p.line",
        null,
        status && [h("b", null, status), summary && " · "],
        h("bdi", null, summary),
      ),
      h("p.line.muted", null, names, unnamed > 0 && ` ${andOthers(unnamed)}`),
    ),
  );
}

/** @param {Search<HistoryPage>} search @param {number} total */
function pager(search, total) {
  const page = Number(search.get("page")) || 1;
  const pages = Math.ceil(total / PAGE_SIZE);
  const turn = (/** @type {string} */ label, /** @type {number} */ to) => {
    const onclick = () => {
      noteScroll();
      // Each page is a step for Back.
      history.pushState(history.state, "");
      search.set({ page: String(to) });
      app.querySelector("main")?.focus();
      scrollTo(0, 0);
    };
    return pages > 1 && h("button", { onclick, disabled: to < 1 || to > pages }, label);
  };
  return h(
    ".pager",
    null,
    turn("Previous", page - 1),
    h("p.muted.small", null, pages > 1 && h("b", null, `Page ${page} of ${pages}`), found(search)),
    turn("Next", page + 1),
  );
}
