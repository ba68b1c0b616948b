// The page's address says what it shows: the list, `#ID` for a match, `#ID/replay` for its replay.

/** @import { Listing, MatchDetail } from "../types/generated/protocol.js" */
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { setCast } from "../ui/seats.js";
import { withStyles } from "../ui/style.js";
import { showList } from "./list.js";
import { showMatch } from "./match.js";
import { app, drawPage, failure, loading, notice, retryButton, withGames } from "./page.js";
import { restoreScroll } from "./scroll.js";

withGames("history", (games) => {
  let visit = new AbortController();
  const arrive = async () => {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    scrollTo(0, 0);
    await show(games, signal);
    if (!signal.aborted) restoreScroll();
  };
  // It comes with a new `#` too.
  addEventListener("popstate", async () => {
    await arrive();
    // The link that led here has gone, and the keyboard's place with it.
    if (document.activeElement === document.body) {
      app.querySelector("main")?.focus({ preventScroll: true });
    }
  });
  arrive();
});

/** @param {Listing[]} games @param {AbortSignal} signal aborted on leaving */
async function show(games, signal) {
  const [id, mode] = location.hash.slice(1).split("/");
  document.title = "History · Shindig";
  if (!id) return showList(games, signal);
  drawPage("history", "loading", loading());
  try {
    /** @type {MatchDetail} */
    const match = await api(`api/matches/${encodeURIComponent(id)}`);
    const open =
      mode === "replay" ? (await withStyles(import("../replay/viewer.js"))).showReplay : showMatch;
    if (signal.aborted) return;
    setCast(match.players);
    await open(games, match, signal);
  } catch (error) {
    if (!signal.aborted) drawPage("history", "failed", refusal(/** @type {any} */ (error)));
  }
}

/** @param {Error & { code?: string }} error */
function refusal(error) {
  const back = h("a.button", { href: "#" }, "Your matches");
  if (error.code !== "NOT_FOUND") return failure(error, retryButton(), back);
  const why = "A match is shown once it has ended, to its players, in the browser they played in.";
  return notice("No such match", h("p", null, why), back);
}
