/** @import { Layout } from "../client/frames.js" */
/** @import { MatchDetail } from "../types/generated/protocol.js" */
import { api } from "../ui/api.js";
import { Playback } from "./playback.js";
import { Theatre } from "./theatre.js";

/** The most real time that one step may cover, as after a hidden tab. */
const LONGEST_STEP_MS = 250;

/** A replay's clock, and whose eyes it is seen through. */
export class Player {
  time = 0;
  speed = 1;
  isPlaying = true;
  /** While the slider is held, time is the user's. */
  isHeld = false;
  /** A seat's number, `audience` or `spectator`. */
  eyes = "";
  /** Absent while it is fetched. @type {Playback | undefined} */
  playback;
  /** @type {Error | undefined} */
  error;
  theatre;
  end;
  #id;
  #layout;
  #changed;
  #signal;
  #asked = 0;

  /**
   * @param {MatchDetail} match
   * @param {Layout | null} layout
   * @param {() => void} changed
   * @param {AbortSignal} signal stops it
   */
  constructor({ id, game, durationMs }, layout, changed, signal) {
    this.theatre = new Theatre(game);
    this.end = durationMs;
    this.#id = id;
    this.#layout = layout;
    this.#changed = changed;
    this.#signal = signal;
    let last = performance.now();
    const step = (/** @type {number} */ now) => {
      if (signal.aborted) return;
      requestAnimationFrame(step);
      this.#advance(Math.min(Math.max(now - last, 0), LONGEST_STEP_MS));
      last = now;
    };
    requestAnimationFrame(step);
    signal.addEventListener("abort", () => this.theatre.close());
  }

  get hasEnded() {
    return this.time >= this.end;
  }

  /** Shows the same moment through other eyes. @param {string} eyes */
  async lookThrough(eyes) {
    const asked = ++this.#asked;
    this.eyes = eyes;
    this.playback = undefined;
    this.error = undefined;
    this.theatre.close();
    this.#changed();
    const answer = await api(`api/matches/${this.#id}/replay/${eyes}`).catch((error) => error);
    if (asked !== this.#asked || this.#signal.aborted) return;
    if (answer instanceof Error) {
      this.error = answer;
    } else {
      this.playback = new Playback(answer, this.#layout);
      this.theatre.open(this.playback, /^\d+$/.test(eyes) ? Number(eyes) : null);
    }
    this.seek(this.time);
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.hasEnded) this.seek(0);
    this.#changed();
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.end);
    this.playback?.seek(this.time);
    this.theatre.show(this.playback?.view ?? null);
    this.#changed();
  }

  /** @param {number} elapsedMs */
  #advance(elapsedMs) {
    if (!this.playback || !this.isPlaying || this.isHeld) return;
    this.time = Math.min(this.time + elapsedMs * this.speed, this.end);
    this.isPlaying = !this.hasEnded;
    const events = this.playback.advance(this.time);
    this.theatre.show(this.playback.view, events);
    this.#changed();
  }
}
