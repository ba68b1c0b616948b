// The best scores and one's own rounds, as storage has them.

/** @import { BestScore, DuelResult } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { BoardState } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { call } from "./call.js";
import { headline, scoreLine, statusChip } from "./result.js";

const RETRY_MS = 3000;

/** Loads the board when asked, and again while it is failing or behind. @param {() => void} onChange */
export function watchBoard(onChange) {
  /** @type {BoardState} */
  const state = {};
  let latest = 0;
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    return void latest++;
  };
  const load = async () => {
    stop();
    const own = latest;
    const news = await call("board").then(
      (data) => ({ data, error: undefined }),
      ({ message }) => ({ error: message }),
    );
    if (own !== latest) return;
    Object.assign(state, news);
    const isBehind = state.data?.results.some(({ status }) => status !== "recorded");
    if (state.error || isBehind) timer = setTimeout(load, RETRY_MS);
    onChange();
  };
  return { state, load, stop };
}

/** @param {BoardState} state @param {string} ownLabel */
export function boardPanel(state, ownLabel) {
  const line = (/** @type {BestScore} */ { rank, label, score }) =>
    h(
      "li",
      { key: label, class: label === ownLabel && "is-own" },
      h("span.rank", null, rank),
      h("bdi.grow", null, label, label === ownLabel && " (you)"),
      h("b", null, score),
    );
  const title = [icon("trophy"), " Best scores"];
  return list("best", title, state, state.data?.best.map(line), "Nobody has set a score yet.");
}

/** @param {BoardState} state @param {string} ownLabel */
export function pastRounds(state, ownLabel) {
  const line = (/** @type {DuelResult} */ result) =>
    h(
      "li",
      { key: result.id },
      h(
        ".grow",
        null,
        h("b", null, headline(result, ownLabel)),
        h("p.small.muted", null, scoreLine(result)),
      ),
      statusChip(result),
    );
  return list(
    "past",
    "Your rounds",
    state,
    state.data?.results.map(line),
    "You have not raced yet.",
  );
}

/** @param {string} name @param {Child} title @param {BoardState} state @param {Child[] | undefined} lines @param {string} none */
function list(name, title, { error }, lines, none) {
  const note = lines ? lines.length === 0 && none : !error && "Loading…";
  return h(
    `section.panel.stack.duel-list.${name}`,
    null,
    h("h2", null, title),
    error && h("p.error", null, lines ? "This may be out of date. " : "", error),
    note ? h("p.muted", null, note) : h("ol.plain", null, lines),
  );
}
