/** @import { Event, Input, View } from "../../types/generated/doodle.js" */
/** @import { Epilogue, Mount } from "../../types/screen.js" */
import { el, h, render } from "../../ui/dom.js";
import { announce } from "../../ui/notify.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { guessBox, guessList } from "./guesses.js";
import { Paper } from "./paper.js";
import { Pen } from "./pen.js";
import { Tools } from "./tools.js";
import { card, heading, scores } from "./turn.js";

loadStyle(new URL("style.css", import.meta.url));

/** @type {Mount<View, Input, Event>} */
export const mount = (element, client) => {
  const stop = new AbortController();
  const paper = new Paper(stop.signal);
  const pen = new Pen(client);
  const tools = new Tools(client, pen, draw);
  const overlay = el(".action-overlay");
  paper.surface.field.append(overlay);
  /** @type {View | undefined} */
  let view;
  const mayDraw = () => view?.phase === "drawing" && view.drawer === client.seat;

  function draw() {
    if (!view) return;
    const controls = view.drawer === client.seat ? tools.draw(view) : guessBox(view, client);
    paper.drawing = view.drawing;
    render(overlay, mayDraw() && pen.element, card(view, client));
    render(
      element,
      h(
        ".doodle",
        { "data-phase": view.phase },
        heading(view, client),
        paper.surface.element,
        client.seat !== null && controls,
        h(".others", null, guessList(view), scores(view, client.seat)),
      ),
    );
  }

  /** @param {View} next */
  function beginPhase({ phase, drawer }) {
    pen.lift();
    if (phase === "reveal") play("reveal");
    if (phase !== "choosing") return;
    element.querySelector("form")?.reset();
    if (drawer !== client.seat) return;
    play("go");
    announce("It is your turn to draw.");
  }

  /** @param {KeyboardEvent} event */
  function undoByKey({ key, ctrlKey, metaKey }) {
    if (key === "z" && (ctrlKey || metaKey) && mayDraw()) tools.erase("undo");
  }

  addEventListener("keydown", undoByKey, { signal: stop.signal });
  client.onEvent((event) => {
    const isOwn = event.type === "guessed" && event.seat === client.seat;
    play(isOwn ? "good" : "pop");
  });

  return {
    update(next) {
      if (view && next.endsAt !== view.endsAt) beginPhase(next);
      view = next;
      draw();
    },
    destroy() {
      stop.abort();
      view = undefined;
    },
  };
};

/** @type {Epilogue<View>} */
export const epilogue = ({ word }) =>
  word && h("p", null, "The last word was ", h("q", null, h("bdi", null, word)), ".");
