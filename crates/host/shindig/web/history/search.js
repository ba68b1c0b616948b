import { api } from "../ui/api.js";

/** Long enough for the next key of a word. */
const TYPING_MS = 250;

/**
 * A question for the server, which is kept in the page's address, and its latest answer.
 * @template Answer
 */
export class Search {
  /** The last answer stays while the next one is on its way. @type {Answer | undefined} */
  answer;
  /** @type {Error | undefined} */
  error;
  isBusy = true;
  #path;
  #changed;
  #query;
  #timer = 0;
  #asked = 0;

  /**
   * @param {string} path
   * @param {RegExp} keys the address's other parameters, such as a link tracker's, are dropped
   * @param {() => void} changed
   */
  constructor(path, keys, changed) {
    const given = [...new URLSearchParams(location.search)];
    this.#query = new URLSearchParams(given.filter(([key]) => keys.test(key)));
    this.#path = path;
    this.#changed = changed;
  }

  get keys() {
    return [...this.#query.keys()];
  }

  /** @param {string} key */
  get(key) {
    return this.#query.get(key) ?? "";
  }

  /** @param {Record<string, string>} changes an empty value removes its key */
  set(changes, { isTyping = false } = {}) {
    for (const [key, value] of Object.entries(changes)) {
      if (value) this.#query.set(key, value);
      else this.#query.delete(key);
    }
    this.ask(isTyping ? TYPING_MS : 0);
  }

  ask(delayMs = 0) {
    this.stop();
    this.#timer = setTimeout(() => this.#fetch(), delayMs);
    this.isBusy = true;
    this.#changed();
  }

  /** Nothing that has been asked will be answered. */
  stop() {
    clearTimeout(this.#timer);
    this.#asked++;
  }

  async #fetch() {
    const asked = this.#asked;
    const url = new URL(location.href);
    url.search = String(this.#query);
    history.replaceState(history.state, "", url);
    const outcome = await api(this.#path + url.search).then(
      (answer) => ({ answer, error: undefined }),
      (error) => ({ answer: undefined, error }),
    );
    if (asked !== this.#asked) return;
    Object.assign(this, outcome, { isBusy: false });
    this.#changed();
  }
}
