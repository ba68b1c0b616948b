// The page's address never changes, and holds no key, invitation or room: the server says who
// is signed in and where they sit.

/** @import { DuelAbout, DuelMe } from "../types/generated/protocol.js" */
/** @import { Page, Show } from "./types.js" */
import { guardTaps } from "../ui/taps.js";
import { call } from "./call.js";
import { showRefusal } from "./door.js";
import { showLobby } from "./lobby.js";
import { showRoom } from "./room.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** Only a refusal is shown before `about` has come. @type {Page} */
const page = {
  app,
  about: /** @type {any} */ (null),
  refresh,
  show,
  refuse: (why) => show(showRefusal(why)),
};
/** @type {ReturnType<Show>} */
let leave;
let isRefreshing = false;

refresh();

async function refresh() {
  // A second answer would close the first one's socket, and so use up the player's pause.
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    page.about ??= /** @type {DuelAbout} */ (await call("about"));
    document.title = `${page.about.game.displayName} duel · Shindig`;
    /** @type {DuelMe} */
    const { label, room } = await call("session");
    show(room ? showRoom(room, label) : showLobby(label));
  } catch (/** @type {any} */ why) {
    page.refuse(why);
  } finally {
    isRefreshing = false;
  }
}

/** @param {Show} screen */
function show(screen) {
  leave?.();
  app.replaceChildren();
  scrollTo(0, 0);
  leave = screen(page);
  guardTaps();
  app.querySelector("main")?.focus({ preventScroll: true });
}
