// A finished match on its game's own screens, between two bars of controls.

/** @import { Listing, MatchDetail } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { layoutOf } from "../client/frames.js";
import { gameName, gameOf, journalUrl, whyNoReplay } from "../history/match.js";
import { app, drawPage, failure, loading, notice, retryButton } from "../history/page.js";
import { byName, isCrowd } from "../ui/crowd.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { muteButton } from "../ui/sound.js";
import { loadStyle } from "../ui/style.js";
import { clockTime } from "../ui/words.js";
import { Player } from "./player.js";

loadStyle(new URL("style.css", import.meta.url));

const SPEEDS = [0.5, 1, 2, 4, 8];
/** In milliseconds. @type {Record<string, number>} */
const SKIPS = { ArrowLeft: -5000, ArrowRight: 5000 };
const TAKES_SPACE = "summary, :is(header, footer, .curtain) :is(button, select)";
const ACTIONS = { play: "Play", pause: "Pause", again: "Play again" };

/** @param {Listing[]} games @param {MatchDetail} match @param {AbortSignal} signal */
export function showReplay(games, match, signal) {
  const why = whyNoReplay(games, match);
  if (why) {
    const back = h("a.button", { href: `#${match.id}` }, "See the results");
    return drawPage("history", "failed", notice("No replay", h("p", null, why), back));
  }
  const title = `${gameName(games, match)} replay`;
  const viewers = viewerOptions(match);
  const draw = () =>
    render(
      app,
      h(
        ".shell.replay",
        null,
        topBar(title, match, viewers, player, draw),
        h("main", { tabindex: -1 }, player.theatre.element, curtain(match, player)),
        controls(player, draw),
      ),
    );
  /** @type {Player} */
  const player = new Player(match, layoutOf(gameOf(games, match)), draw, signal);
  document.title = `${title} · Shindig`;
  document.addEventListener("keydown", (event) => press(event, player), { signal, capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => Object.assign(player, { isHeld: false }), { signal });
  }
  player.lookThrough(String(match.seat));
}

/** @param {KeyboardEvent} event @param {Player} player */
function press(event, player) {
  // No key reaches the game, which would take it as a move.
  event.stopPropagation();
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in SKIPS) {
    // Some browsers step through a drop-down's options even if the key is cancelled.
    if (target.closest("select")) app.querySelector("main")?.focus();
    player.seek(player.time + SKIPS[event.key]);
  } else if (event.key === " " && !target.closest(TAKES_SPACE)) {
    player.toggle();
  } else {
    return;
  }
  event.preventDefault();
}

/** Whose eyes there are to look through. A crowd comes last, by name. @param {MatchDetail} match */
function viewerOptions(match) {
  const seats = match.players.map((one, seat) => ({ ...one, seat })).filter((one) => !one.isVoid);
  const option = (/** @type {{ name: string, seat: number }} */ { name, seat }) =>
    h("option", { value: String(seat) }, name, seat === match.seat && " (you)");
  const watchers = [
    h("option", { value: "audience" }, "The audience"),
    h("option", { value: "spectator" }, "Everything"),
  ];
  if (!isCrowd(seats.length)) return [seats.map(option), watchers];
  const own = seats.filter(({ seat }) => seat === match.seat);
  const others = seats.filter(({ seat }) => seat !== match.seat).sort(byName);
  return [own.map(option), watchers, h("optgroup", { label: "Other players" }, others.map(option))];
}

/**
 * @param {string} title
 * @param {MatchDetail} match
 * @param {Child} viewers
 * @param {Player} player
 * @param {() => void} draw
 */
function topBar(title, match, viewers, player, draw) {
  const onchange = (/** @type {any} */ { target }) => player.lookThrough(target.value);
  const named = (/** @type {string} */ name) => ({ "aria-label": name, title: name });
  return h(
    "header.top-bar",
    null,
    h(
      "a.button.icon-button",
      { href: `#${match.id}`, ...named("Back to the results") },
      icon("left"),
    ),
    h("h1.grow", null, title),
    h(
      "label.eyes",
      null,
      icon("eye"),
      h("select", { value: player.eyes, onchange, ...named("Whose eyes") }, viewers),
    ),
    muteButton(draw),
    h(
      "a.button.icon-button",
      { href: journalUrl(match), download: true, ...named("Download the journal") },
      icon("download"),
    ),
  );
}

/** What covers the stage while there is nothing to show. @param {MatchDetail} match @param {Player} player */
function curtain(match, player) {
  const { playback, error, eyes } = player;
  const retry = retryButton(() => player.lookThrough(eyes));
  if (!playback) return h(".curtain", null, error ? failure(error, retry) : loading());
  if (playback.view !== null) return null;
  const name = h("bdi", null, match.players[Number(eyes)]?.name);
  const skip = { onclick: () => player.seek(playback.startsAt) };
  return h(
    ".curtain",
    null,
    notice(
      "Not here yet",
      h("p", null, name, ` joined at ${clockTime(playback.startsAt)}.`),
      h("button.primary", skip, "Skip to then"),
    ),
  );
}

/** @param {Player} player @param {() => void} draw */
function controls(player, draw) {
  const { time, end, speed, isPlaying, hasEnded } = player;
  const sign = isPlaying ? "pause" : hasEnded ? "again" : "play";
  const setSpeed = (/** @type {any} */ { target }) => {
    player.speed = Number(target.value);
    draw();
  };
  return h(
    "footer.transport",
    null,
    h(
      "button.primary",
      { "aria-label": ACTIONS[sign], onclick: () => player.toggle() },
      icon(sign),
    ),
    h("input", {
      type: "range",
      max: end,
      value: Math.round(time),
      "aria-label": "Time",
      "aria-valuetext": `${clockTime(time)} of ${clockTime(end)}`,
      onpointerdown: () => Object.assign(player, { isHeld: true }),
      oninput: (/** @type {any} */ { target }) => player.seek(Number(target.value)),
    }),
    h("span.elapsed", null, clockTime(time), h("span.muted", null, clockTime(end))),
    h(
      "select",
      { "aria-label": "Speed", value: String(speed), onchange: setSpeed },
      SPEEDS.map((times) => h("option", { value: String(times) }, `${times}×`)),
    ),
  );
}
