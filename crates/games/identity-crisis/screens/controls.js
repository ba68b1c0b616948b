/** @import { Input, View, Vote } from "../../types/generated/identity-crisis.js" */
/** @import { Child } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";
import { callToAct } from "../../ui/show.js";
import { guardTaps } from "../../ui/taps.js";
import { signed } from "./cards.js";
import { Draft } from "./draft.js";
import { answerMark, answerName } from "./questions.js";

const IDEAS_SHOWN = 5;
const FIELDS = {
  question: { minlength: 3, maxlength: 200, placeholder: "Am I…? (yes or no)" },
  guess: { maxlength: 100, placeholder: "I am…", autocapitalize: "words" },
};

/** On a phone, focus would raise a keyboard over the ideas and clues. @param {HTMLElement} label */
const focusField = (label) =>
  callToAct(
    (matchMedia("(pointer: fine)").matches && label.closest("form")?.querySelector("input")) ||
      label,
  );

/** @param {string} title @param {string} why */
const prompt = (title, why) => [
  h("h2.prompt", { tabindex: -1, ref: callToAct }, title),
  h("p.note.small.muted", null, why),
];

/** What a player can do, and what they have typed so far. Fields go at the top, clear of a keyboard. */
export class Controls {
  #send;
  #redraw;
  #question = "";
  #guess;
  #isGuessingEarly = false;
  #firstIdea = 0;
  /** The phase in which each kind of input was last sent, so that a double tap sends one. */
  #sentIn = new Map();
  #moment = "";

  /** @param {(input: Input) => Promise<unknown>} send @param {() => void} redraw */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
    this.#guess = new Draft(send);
  }

  /** @param {View} view @param {number | null} me */
  follow(view, me) {
    this.#moment = `${view.phase} ${view.turn}`;
    if (view.phase !== "ASK" || !view.isMyTurn) [this.#question, this.#firstIdea] = ["", 0];
    const hasGuessed = me !== null && view.players[me].earlyGuess !== null;
    if (hasGuessed && this.#isGuessingEarly) this.#guess.clear();
    if (hasGuessed || view.phase === "FINAL_GUESS") this.#isGuessingEarly = false;
    this.#guess.follow(view.phase === "FINAL_GUESS" ? view.myDraft : null);
  }

  destroy() {
    this.#guess.cancel();
  }

  /** Bots answer only stock questions, so with no person to vote there is no typing. @param {Extract<View, { phase: "ASK" }>} view @param {boolean} onlyBotsVote */
  ask({ suggestions: ideas, botsCanAnswer }, onlyBotsVote) {
    if (onlyBotsVote && !botsCanAnswer) return this.#pass();
    const ask = (/** @type {string} */ question) =>
      this.#sendOnce({ type: "IC_ASK_QUESTION", question });
    const more = () => {
      this.#firstIdea += IDEAS_SHOWN;
      this.#redraw();
    };
    const shown = ideas
      .slice(0, IDEAS_SHOWN)
      .map((_, index) => ideas[(this.#firstIdea + index) % ideas.length]);
    return [
      onlyBotsVote
        ? prompt("Your turn: pick a question!", "Only bots are voting, and they know only these.")
        : this.#form(
            "question",
            "Your turn: ask a question!",
            ask,
            h("button.primary", null, "Ask"),
          ),
      h(
        ".ideas",
        { role: "group", "aria-label": "Ready-made questions" },
        shown.map((idea) => h("button", { key: idea, onclick: () => ask(idea) }, idea)),
        h("button.quiet", { key: "more", onclick: more }, "More ideas"),
      ),
    ];
  }

  #pass() {
    return [
      prompt(
        "Nobody can answer you",
        "Only bots are voting, and they don’t know this pack’s cards.",
      ),
      h("button.primary", { onclick: () => this.#sendOnce({ type: "IC_PASS" }) }, "Pass my turn"),
    ];
  }

  vote() {
    const button = (/** @type {Vote} */ vote) =>
      h(
        `button.answer.${vote}`,
        { onclick: () => this.#sendOnce({ type: "IC_VOTE", vote }) },
        answerMark(vote),
        answerName(vote),
      );
    const abstain = () => this.#sendOnce({ type: "IC_ABSTAIN" });
    return h(
      ".answers",
      { role: "group", "aria-label": "Your answer", tabindex: -1, ref: callToAct },
      [button("yes"), button("no"), button("maybe")],
      h("button.quiet", { onclick: abstain }, "No idea, skip me"),
    );
  }

  finalGuess() {
    const send = (/** @type {string} */ guess) => {
      this.#guess.flush();
      this.#sendOnce({ type: "IC_FINAL_GUESS", guess });
    };
    return [
      this.#form("guess", "Last chance: who are you?", send, h("button.primary", null, "Guess")),
      this.#guess.isKept &&
        h("p.note.small.muted", null, "If time runs out, what you typed counts."),
    ];
  }

  /** @param {View} view */
  earlyGuessButton({ canEarlyGuess, earlyGuessPoints }) {
    if (!canEarlyGuess || this.#isGuessingEarly) return null;
    const label = `I know who I am! +${earlyGuessPoints}`;
    return h("button.solve", { onclick: () => this.#guessEarly(true) }, label);
  }

  /** It stays open while the turns go by, though no guess is taken during a vote. @param {View} view */
  earlyGuessForm({ canEarlyGuess, earlyGuessPoints, earlyGuessPenalty }) {
    if (!this.#isGuessingEarly) return null;
    const send = (/** @type {string} */ guess) =>
      canEarlyGuess && this.#sendOnce({ type: "IC_EARLY_GUESS", guess });
    const risk = h("button.primary", { "aria-disabled": !canEarlyGuess }, "Risk it");
    const stakes = canEarlyGuess
      ? `Right: +${earlyGuessPoints}. Wrong: ${signed(earlyGuessPenalty ?? 0)}. Either way, no more questions.`
      : "You can send it once this vote is over.";
    const focus = (/** @type {HTMLElement} */ box) => box.querySelector("input")?.focus();
    return h(
      ".card.early.pop",
      { class: !canEarlyGuess && "on-hold", ref: focus },
      this.#form("guess", "Guess early: who are you?", send, risk),
      h(
        ".stakes",
        null,
        h("p.small.grow", null, stakes),
        h("button.quiet", { onclick: () => this.#guessEarly(false) }, "Not yet"),
      ),
    );
  }

  /** @param {boolean} isOpen */
  #guessEarly(isOpen) {
    this.#isGuessingEarly = isOpen;
    this.#redraw();
    // The form moves the questions, perhaps to under the finger.
    guardTaps();
  }

  /**
   * @param {keyof typeof FIELDS} name
   * @param {string} label
   * @param {(text: string) => unknown} submit
   * @param {Child} button
   */
  #form(name, label, submit, button) {
    const typed = () => (name === "guess" ? this.#guess.text : this.#question);
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      submit(typed());
    };
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      if (name === "guess") this.#guess.change(target.value);
      else this.#question = target.value;
    };
    // Assigning a value would disturb a keyboard that is composing a word, so only a new field gets one.
    const ref = (/** @type {HTMLInputElement} */ field) => {
      field.value = typed();
    };
    const value = name === "guess" ? this.#guess.adopted : "";
    const typing = { required: true, autocomplete: "off", enterkeyhint: "send", dir: "auto" };
    return h(
      "form.say",
      { onsubmit },
      h("label.display", { for: `own-${name}`, tabindex: -1, ref: focusField }, label),
      h("input", { id: `own-${name}`, ...FIELDS[name], ...typing, value, oninput, ref }),
      button,
    );
  }

  /** @param {Input} input */
  async #sendOnce(input) {
    if (this.#sentIn.get(input.type) === this.#moment) return;
    this.#sentIn.set(input.type, this.#moment);
    await this.#send(input);
    this.#sentIn.delete(input.type);
  }
}
