/** @import { GameClient, Screen } from "../types/screen.js" */
/** @import { Playback } from "./playback.js" */
import { el } from "../ui/dom.js";
import { mountGame } from "../ui/stage.js";

const ONLY_A_REPLAY = { code: "REPLAY", message: "This is a replay." };
const PLAY_EVENTS = ["pointerdown", "click", "beforeinput", "submit"];

/** Folded text may still be opened. @param {Event} event */
function ignore(event) {
  event.stopPropagation();
  if (!(/** @type {Element} */ (event.target).closest("summary"))) event.preventDefault();
}

/** A game's own screens, which can be read and scrolled but not played. */
export class Theatre {
  /** @type {HTMLElement} */
  element = el(".stage");
  #game;
  /** @type {Screen | undefined} */
  #screen;
  /** @type {((event: unknown) => void)[]} */
  #listeners = [];

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    // `inert` would stop scrolling and screen readers too, and `disabled` would change the look.
    for (const type of PLAY_EVENTS) this.element.addEventListener(type, ignore, true);
  }

  /** @param {Playback} playback @param {number | null} seat */
  open(playback, seat) {
    this.close();
    /** @type {GameClient} */
    const client = {
      seat,
      big: false,
      frames: playback.frames,
      matchTime: () => playback.time,
      send: async () => ONLY_A_REPLAY,
      steer() {},
      onEvent: (listener) => void this.#listeners.push(listener),
    };
    this.#screen = mountGame(this.element, this.#game, client);
    // So that the keyboard can scroll it.
    this.element.lastElementChild?.setAttribute("tabindex", "0");
  }

  /** @param {unknown} view @param {unknown[]} events */
  show(view, events = []) {
    this.#screen?.update(view);
    for (const event of events) for (const listener of this.#listeners) listener(event);
  }

  close() {
    this.#screen?.destroy();
    this.#screen = undefined;
    this.#listeners = [];
  }
}
