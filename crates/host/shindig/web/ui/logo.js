import { h } from "./dom.js";
import { characterColor } from "./seats.js";

/** Each letter's stroke, and the character whose colour it takes. @type {[string, number][]} */
const LETTERS = [
  ["M37 16C27 5 9 11 12 23s27 6 27 20S17 57 9 47", 0],
  ["M57 10v43M57 38c2-15 22-15 22 0v15", 2],
  ["M97 30v23M97 12v.1", 3],
  ["M115 29v24M115 39c2-16 22-16 22-1v15", 1],
  ["M178 10v43M178 40a12 13 0 1 0 0 .1", 4],
  ["M196 30v23M196 12v.1", 5],
  ["M237 28v28c0 14-16 15-22 9M237 39a12 12 0 1 0 0 .1", 0],
];

/** The wordmark, as tall as its font size. */
export function logo() {
  const letter = (/** @type {[string, number]} */ [d, character], /** @type {number} */ index) =>
    h(
      "g",
      { style: { "--i": index } },
      h("path", { d }),
      h("path", { d, stroke: characterColor(character) }),
    );
  const props = { viewBox: "-2 -2 252 84", role: "img", "aria-label": "Shindig" };
  return h("svg.logo", props, LETTERS.map(letter));
}
