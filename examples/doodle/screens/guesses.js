// The box for typing a guess, and everyone's guesses.

/** @import { Event, Guess, Input, View } from "../../types/generated/doodle.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatTag } from "../../ui/seats.js";
import { callToAct } from "../../ui/show.js";

/** More than any screen has room for. */
const GUESSES_SHOWN = 24;
const hasMouse = matchMedia("(hover: hover)");

/**
 * The box stays from turn to turn, so that a phone's keyboard stays up.
 * @param {View} view
 * @param {GameClient<Input, Event>} client
 */
export function guessBox({ phase, word }, client) {
  const onsubmit = async (/** @type {any} */ event) => {
    event.preventDefault();
    const field = event.target.elements.guess;
    const text = field.value.trim();
    field.value = "";
    const refusal = text && (await client.send({ type: "guess", text }));
    if (refusal && refusal.code !== "TOO_LATE") field.value ||= text;
  };
  // Pressing the button must not take the focus, and the keyboard with it.
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  const mayGuess = phase === "drawing" && word === null;
  return h(
    "form.guess",
    { onsubmit },
    h("input.grow", {
      name: "guess",
      "aria-label": "Your guess",
      placeholder: mayGuess ? "Type a guess" : "Wait for the next word",
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "none",
      enterkeyhint: "send",
      ref: hasMouse.matches && callToAct,
    }),
    h("button.primary", { disabled: !mayGuess, onmousedown }, "Guess"),
  );
}

/** The newest come first, and those that do not fit are cut off. @param {View} view */
export function guessList({ guesses, nearMiss, players, phase }) {
  const skipped = Math.max(0, guesses.length - GUESSES_SHOWN);
  const line = (/** @type {Guess} */ { seat, text }, /** @type {number} */ index) =>
    h(
      "li.chip.pop",
      { key: skipped + index, class: text === null && "good" },
      seatTag(seat, players[seat].name),
      text === null ? [icon("check"), "got it!"] : h("bdi", null, text),
    );
  return h(
    "ul.guesses.plain",
    { "aria-label": "Guesses", "aria-live": "polite" },
    nearMiss !== null &&
      phase === "drawing" &&
      h(
        "li.chip.close.shake",
        { key: `close ${nearMiss}` },
        h("bdi", null, nearMiss),
        " is close!",
      ),
    guesses.slice(skipped).map(line).reverse(),
  );
}
