/** @import { Input } from "../../types/generated/identity-crisis.js" */

/** Keys come faster than is worth sending. */
const SEND_EVERY_MS = 150;

/** A guess as it is typed. The server keeps a copy of a final one, which counts if time runs out. */
export class Draft {
  text = "";
  /** The server's copy, as last taken over: after a reload, or from a stand-in. */
  adopted = "";
  #send;
  #isKept = false;
  #isOwn = false;
  #isUnsent = false;
  #timer = 0;

  /** @param {(input: Input) => Promise<unknown>} send resolves to a refusal, or null */
  constructor(send) {
    this.#send = send;
  }

  /** Whether the text would count now without being sent. */
  get isKept() {
    return this.#isKept;
  }

  /** @param {string | null} copy the server's, or null while it keeps none */
  follow(copy) {
    this.#isKept = copy !== null;
    if (copy === null) return this.cancel();
    if (this.#isOwn) return this.#sendSoon();
    this.text = copy;
    this.adopted = copy;
  }

  /** @param {string} text */
  change(text) {
    this.text = text;
    this.#isOwn = true;
    this.#isUnsent = true;
    this.#sendSoon();
  }

  clear() {
    this.text = "";
    this.#isOwn = false;
  }

  /** Sends any change at once, so that no draft follows the guess itself. */
  flush() {
    if (this.#timer) this.#sendNow();
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #sendSoon() {
    if (this.#isKept && this.#isUnsent) {
      this.#timer ||= setTimeout(() => this.#sendNow(), SEND_EVERY_MS);
    }
  }

  async #sendNow() {
    this.cancel();
    this.#isUnsent = false;
    const refusal = await this.#send({ type: "IC_DRAFT_GUESS", guess: this.text });
    if (refusal) this.#isUnsent = true;
  }
}
