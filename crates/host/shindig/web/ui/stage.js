/** @import { Client } from "../client/client.js" */
/** @import { PartyView } from "../types/generated/protocol.js" */
/** @import { GameClient, Screen, Screens } from "../types/screen.js" */
import { screenApology } from "./apology.js";
import { el, h, render } from "./dom.js";
import { toast } from "./notify.js";
import { setCast } from "./seats.js";
import { withStyles } from "./style.js";

/** @type {Map<string, Promise<Screens>>} */
const loaded = new Map();

/** @param {string} game */
export const folderOf = (game) =>
  new URL(`../games/${encodeURIComponent(game)}/`, import.meta.url).href;

/**
 * Fetches a game's screens and styles, once. A game that has none gets the plain ones.
 * @param {string} game
 * @returns {Promise<Screens>}
 */
export function loadGame(game) {
  const url = new URL("index.js", folderOf(game));
  const plain = async (/** @type {unknown} */ error) => {
    if ((await fetch(url)).status !== 404) throw error;
    return import("./plain-screen.js");
  };
  const screens = loaded.get(game) ?? withStyles(import(url.href).catch(plain));
  loaded.set(game, screens);
  return screens;
}

/**
 * Shows a game in `parent`, live or replayed. Views may be given before its files have arrived.
 * @param {HTMLElement} parent has the class `stage`
 * @param {string} game
 * @param {GameClient} client
 * @returns {Screen & { redraw(): void }} `redraw` is for a change of cast
 */
export function mountGame(parent, game, client) {
  /** @type {HTMLElement} */
  const element = el(".game", { "data-game": game });
  const apology = screenApology(folderOf(game));
  parent.append(element, apology.element);
  /** @type {Screen | undefined} */
  let screen;
  /** @type {unknown} */
  let latest = null;
  let isDestroyed = false;
  const redraw = () => {
    if (screen && latest !== null) apology.attempt(() => screen?.update(latest));
  };
  loadGame(game).then(
    (screens) => {
      if (isDestroyed) return;
      apology.attempt(() => {
        screen = mountChecked(screens, element, client);
      });
      redraw();
    },
    async (error) => {
      if (isDestroyed) return;
      if (await isWorthReloading()) return location.reload();
      apology.remove();
      render(element, failure());
      reportError(error);
    },
  );
  return {
    update(view) {
      if (view === latest || view === null) return;
      latest = view;
      redraw();
    },
    redraw,
    destroy() {
      isDestroyed = true;
      apology.attempt(() => screen?.destroy());
      apology.remove();
      element.remove();
    },
  };
}

/** @param {Screens} screens @param {HTMLElement} element @param {GameClient} client */
function mountChecked({ mount }, element, client) {
  if (!mount) throw new TypeError("The game's index.js must export `mount`.");
  const screen = mount(element, client);
  if (!screen?.update) throw new TypeError("The game's `mount` must return `{ update, destroy }`.");
  return screen;
}

/**
 * A browser never fetches a failed module again, so after a drop only a reload helps. A page that
 * has only just loaded would fail the same way, over and over.
 */
async function isWorthReloading() {
  const isFresh = performance.now() < 10_000;
  return !isFresh && (await fetch("healthz").catch(() => null))?.ok;
}

function failure() {
  return h(
    ".middle",
    null,
    h("p", { role: "alert" }, "The game could not be loaded."),
    h("button.primary", { onclick: () => location.reload() }, "Reload"),
  );
}

/**
 * An element that shows whichever match a room is playing, from the viewer's seat.
 * @param {Client<any, any>} connection
 * @param {object} [options]
 * @param {boolean} [options.big]
 * @param {() => boolean} [options.when] whether the match is on show
 * @returns {HTMLElement}
 */
export function liveStage(connection, { big = false, when = () => true } = {}) {
  /** @type {HTMLElement} */
  const element = el(".stage");
  /** @type {{ key: string, screen: ReturnType<typeof mountGame>, stop: AbortController } | undefined} */
  let shown;
  const follow = () => {
    const match = when() && !connection.reason ? connection.room?.match : null;
    const key = match ? `${match.id} ${connection.you?.seat}` : undefined;
    if (shown && shown.key !== key) {
      shown.stop.abort();
      shown.screen.destroy();
      shown = undefined;
    }
    const isRecast = match && setCast(match.seats ?? []);
    if (key && !shown) {
      const stop = new AbortController();
      const client = gameClient(connection, big, stop.signal);
      shown = { key, stop, screen: mountGame(element, match.game, client) };
    }
    shown?.screen.update(connection.view);
    if (isRecast) shown?.screen.redraw();
  };
  connection.addEventListener("change", follow);
  // By then the caller has put the element on the page, where a game can measure it.
  queueMicrotask(follow);
  return element;
}

/**
 * @param {Client<any, any>} connection
 * @param {boolean} big
 * @param {AbortSignal} signal
 * @returns {GameClient}
 */
function gameClient(connection, big, signal) {
  return {
    seat: connection.you?.seat ?? null,
    big,
    frames: connection.frames,
    matchTime: () => connection.matchTime(),
    isBot(seat) {
      const { match, members } = /** @type {PartyView} */ (connection.room);
      const place = match?.seats?.[seat];
      if (!place) return false;
      return place.standIn || members.some(({ id, bot }) => id === place.member && bot);
    },
    async send(input, options) {
      const refusal = await connection.send(input, options);
      if (refusal && !signal.aborted) toast(refusal.message, "bad");
      return refusal;
    },
    steer: (heading) => connection.steer(/** @type {object} */ (heading)),
    onEvent(listener) {
      const hear = (/** @type {Event} */ event) =>
        listener(/** @type {CustomEvent} */ (event).detail);
      connection.addEventListener("game", hear, { signal });
    },
  };
}
