// The page's address says what it shows: `#CODE` is a room, `#CODE/screen` its big screen.

/** @import { Listing } from "../types/generated/protocol.js" */
/** @import { Visit } from "./types.js" */
import { greet } from "../client/greeting.js";
import { api } from "../ui/api.js";
import { statusBanner } from "../ui/connection.js";
import { render } from "../ui/dom.js";
import { guardTaps } from "../ui/taps.js";
import { showHome } from "./home.js";
import { showRoom } from "./room.js";

const RETRY_MS = 2000;
const GREETING_PATIENCE_MS = 5000;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Listing[]} */
let games;
let leave = () => {};

// The cookie comes before anything else can ask for one, or each request would be given its own.
Promise.all([
  loadGames(),
  greet(new URL("api/guest", document.baseURI), AbortSignal.timeout(GREETING_PATIENCE_MS)),
]).then(([listed]) => {
  games = listed;
  addEventListener("hashchange", followAddress);
  followAddress();
});

async function loadGames() {
  for (;;) {
    try {
      return await api("api/games");
    } catch {
      render(app, statusBanner("offline"));
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

function followAddress() {
  const [typed, mode] = location.hash.slice(1).split("/");
  const code = typed.replaceAll("%20", "");
  show(code ? { code, role: mode === "screen" ? "screen" : "player" } : null);
}

/** @param {Visit | null} visit `null` for the home page */
function go(visit) {
  const url = new URL(location.href);
  url.hash = visit ? visit.code + (visit.role === "screen" ? "/screen" : "") : "";
  if (url.href !== location.href) history.pushState(null, "", url);
  show(visit);
}

/** @param {Visit | null} visit */
function show(visit) {
  leave();
  app.replaceChildren();
  scrollTo(0, 0);
  document.title = "Shindig";
  leave = visit ? showRoom(app, games, visit, go) : showHome(app, games, go);
  guardTaps();
}
