import { h } from "./dom.js";

const STROKES = {
  sound: "M4 9v6h4l5 4V5L8 9ZM17 9q2 3 0 6M20 6q4 6 0 12",
  muted: "M4 9v6h4l5 4V5L8 9ZM17 9l5 6M22 9l-5 6",
  chat: "M4 5h16v11h-8l-5 4v-4H4Z",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  check: "M4 13l5 5L20 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  left: "M15 5l-7 7 7 7",
  again: "M5 4v5h5M5 9a8 8 0 1 1-.5 5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  play: "M7 4v16l13-8Z",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19ZM13 7l4 4",
  crown: "M4 18 3 7l5 4 4-6 4 6 5-4-1 11Z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  bot: "M5 9h14v11H5ZM12 9V4M9 14v1M15 14v1",
  eye: "M2 12q10-13 20 0-10 13-20 0ZM12 11v2",
  lock: "M5 11h14v9H5ZM8 11V8a4 4 0 0 1 8 0v3",
  screen: "M3 5h18v11H3ZM8 20h8",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
};

/** A line drawing in the text's colour. Screen readers skip it. @param {keyof typeof STROKES} name */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: STROKES[name] }));
}
