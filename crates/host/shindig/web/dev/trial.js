/** @import { Rows } from "../client/tables.js" */
/** @import { Allowance, Listing, Rejection, Results } from "../types/generated/protocol.js" */
import { applyPatch } from "../client/patch.js";
import { api } from "../ui/api.js";
import { Notes } from "./notes.js";

const TURN_MS = 33;
/** A tab that was hidden carries on from where it was. */
const LONGEST_TURN_MS = 250;

/**
 * @typedef {{ game: string, players: number, seed: string, settings: Record<string, unknown> }} Deal
 * @typedef {{ allowance: Allowance, messageBytes: number, messageTooLarge: Rejection }} Limits
 * @typedef {{ at: number, values: number[], tables: Rows[] }} Drawn
 * @typedef {{ patch: string | null, events: string[], frames: Drawn[],
 *   clock: { now: number, isRunning: boolean } }} News
 * @typedef {{ act: object, settle: (refusal: Rejection | null) => void }} Request
 */

/** One way of a network, which keeps messages in order even as its delay changes. */
class Wire {
  #last = Promise.resolve();

  /** @param {number} delay @param {() => void} arrive */
  carry(delay, arrive) {
    const travelled = delay > 0 && new Promise((done) => setTimeout(done, delay));
    this.#last = this.#last
      .then(() => travelled)
      .then(arrive)
      .catch(reportError);
  }
}

/** A phone, or with no seat the big screen, as its frame meets it. */
export class Device {
  isBot = false;
  /** Its name, in a game that has teams. @type {string | undefined} */
  team;
  /** These two are what a frame needs when it loads. @type {unknown} */
  #view = null;
  /** @type {Pick<News, "clock" | "frames">} */
  #latest = { clock: { now: 0, isRunning: false }, frames: [] };
  /** @type {(news: News) => void} */
  #listener = () => {};

  /** @param {Trial} trial @param {number | null} seat */
  constructor(trial, seat) {
    this.trial = trial;
    this.seat = seat;
    this.name = seat === null ? "Big screen" : `Player ${seat + 1}`;
  }

  /** @param {(news: News) => void} listener takes the place of the last, and is brought up to date */
  listen(listener) {
    this.#listener = listener;
    listener({ ...this.#latest, patch: JSON.stringify([this.#view]), events: [] });
  }

  /** @param {News} news */
  hear(news) {
    const { clock, frames, patch } = news;
    this.#latest = { clock, frames: [...this.#latest.frames, ...frames].slice(-1) };
    if (patch) this.#view = applyPatch(this.#view, JSON.parse(patch));
    this.#listener(news);
  }

  /** @param {string} text @param {string} [place] a file, a line and a column */
  note(text, place) {
    this.trial.notes.add(text, { place, device: this.name });
  }
}

/** The server's trial match, for which this page is the clock and the network. */
export class Trial {
  id = crypto.getRandomValues(new Uint32Array(1))[0];
  /** They come with the deal. @type {Limits | undefined} */
  limits;
  now = 0;
  isPaused = false;
  /** Added to each round trip. */
  lag = 0;
  /** @type {Results | null} */
  results = null;
  problem = "";

  /** @type {Request[]} */
  #requests = [];
  #steps = 0;
  #isStopped = false;
  #up = new Wire();
  #down = new Wire();
  #changed;

  /** @param {Listing} game @param {Deal} deal @param {() => void} changed */
  constructor(game, deal, changed) {
    this.#changed = changed;
    this.notes = new Notes(changed);
    this.game = game;
    this.deal = deal;
    const seats = Array.from({ length: deal.players }, (_, seat) => seat);
    this.devices = [null, ...seats].map((seat) => new Device(this, seat));
  }

  /**
   * Plays until the match ends, fails or is stopped.
   * @param {number | undefined} replaces the id of this tab's last match
   */
  async run(replaces) {
    try {
      const { settings, limits, flaws, teams } = await post("deal", {
        id: this.id,
        replaces,
        ...this.deal,
      });
      this.deal.settings = settings;
      this.limits = limits;
      for (const [seat, team] of teams.entries()) this.devices[seat + 1].team = team;
      for (const flaw of flaws) this.notes.add(flaw);
      for (let before = performance.now(); !this.#isStopped && !this.results; ) {
        const elapsed = Math.floor(performance.now() - before);
        before += elapsed;
        await this.#turn(Math.min(elapsed, LONGEST_TURN_MS));
        this.#changed();
        await new Promise((wake) => setTimeout(wake, before + TURN_MS - performance.now()));
      }
    } catch (error) {
      const { message, code } = /** @type {Error & { code?: string }} */ (error);
      this.problem = code ? message : `${message} If the game panicked, its terminal says why.`;
      this.#changed();
    }
  }

  stop() {
    this.#isStopped = true;
  }

  /** Pauses, and runs on to the next thing that any device is sent. */
  step() {
    this.isPaused = true;
    this.#steps++;
  }

  /** @param {Device} device @param {boolean} isBot */
  setBot(device, isBot) {
    device.isBot = isBot;
    this.#requests.push({ act: { bot: [device.seat, isBot] }, settle() {} });
  }

  /** @param {object} act @returns {Promise<Rejection | null>} */
  send(act) {
    return new Promise((settle) =>
      this.#up.carry(this.lag / 2, () => this.#requests.push({ act, settle })),
    );
  }

  /** @param {number} realElapsed */
  async #turn(realElapsed) {
    const requests = this.#requests.splice(0);
    const isStep = this.#steps > 0;
    if (isStep) this.#steps--;
    const elapsed = isStep ? null : this.isPaused ? 0 : realElapsed;
    const acts = requests.map(({ act }) => act);
    const played = await post("turn", { id: this.id, acts, elapsed });
    const { now, news, frames, refusals, results, notes } = played;
    for (const note of notes) this.notes.add(note);
    this.now = now;
    this.results = results;
    const clock = { now, isRunning: !this.isPaused && !results };
    this.#down.carry(this.lag / 2, () => {
      for (const [index, device] of this.devices.entries()) {
        const own = news[index].frames.map((/** @type {number} */ place) => frames[place]);
        device.hear({ ...news[index], frames: own, clock });
      }
      for (const [index, { settle }] of requests.entries()) settle(refusals[index]);
    });
  }
}

/** @param {string} path @param {object} body */
function post(path, body) {
  const headers = { "content-type": "application/json" };
  return api(`api/dev/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
}
