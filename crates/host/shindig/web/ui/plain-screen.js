// The screens of a game that has none: its view as nested lists, and a form for each input.

/** @import { Mount } from "../types/screen.js" */
/** @import { Child } from "./dom.js" */
import { api } from "./api.js";
import { countdown } from "./countdown.js";
import { h, render } from "./dom.js";
import { inputForm } from "./input-forms.js";
import { loadStyle } from "./style.js";
import { spelledOut } from "./words.js";

loadStyle(new URL("../style/plain-screen.css", import.meta.url));

const EVENTS_KEPT = 5;
const FRAME_REDRAW_MS = 200;

/** @type {Mount<any>} */
export const mount = (element, client) => {
  /** @type {any} */
  let view;
  /** @type {{ blank: unknown, isHeading: boolean }[]} */
  let blanks = [];
  /** @type {unknown[]} */
  let events = [];
  let problem = "";

  /** @param {() => unknown} read */
  function send(read, isHeading = false) {
    problem = "";
    try {
      if (isHeading) client.steer(read());
      else client.send(read());
    } catch (error) {
      problem = `That is not JSON: ${/** @type {Error} */ (error).message}`;
    }
    draw();
  }

  function controls() {
    const onsubmit = (/** @type {any} */ event) => {
      event.preventDefault();
      send(() => JSON.parse(event.target.elements.input.value));
    };
    const field = h("input.json", { name: "input", autocapitalize: "off", spellcheck: "false" });
    return h(
      ".panel.stack",
      null,
      h("h2", null, `You are seat ${client.seat}`),
      blanks.map(({ blank, isHeading }) => inputForm(blank, (read) => send(read, isHeading))),
      h(
        "details",
        { open: blanks.length === 0 },
        h("summary.small.muted", null, "Type an input"),
        h(
          "form.row",
          { onsubmit },
          h("label.field", null, "JSON", field),
          h("button", null, "Send"),
        ),
      ),
      problem && h("p.error", { role: "alert" }, problem),
    );
  }

  function draw() {
    const frame = client.frames.newest;
    const { endsAt } = view ?? {};
    render(
      element,
      h(
        ".plain-screen.page.stack",
        { tabindex: 0 },
        typeof endsAt === "number" && countdown({ now: client.matchTime, endsAt }),
        client.seat !== null && controls(),
        h(".card", null, describe(view)),
        frame && h(".card", null, describe(frame)),
        events.length > 0 && h(".panel", null, describe({ events })),
      ),
    );
  }

  api(`api/games/${encodeURIComponent(String(element.dataset.game))}/inputs`).then(
    (found) => {
      blanks = found;
      draw();
    },
    // Inputs can still be typed.
    () => {},
  );
  client.onEvent((event) => {
    events = [event, ...events].slice(0, EVENTS_KEPT);
    draw();
  });
  const timer = setInterval(() => client.frames.newest && draw(), FRAME_REDRAW_MS);
  return {
    update(next) {
      view = next;
      draw();
    },
    destroy: () => clearInterval(timer),
  };
};

/** Any JSON as nested lists, for inside a `.plain-screen`. @param {unknown} value @returns {Child} */
export function describe(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object" || value === null) return h("bdi", null, String(value ?? "none"));
  if (Object.keys(value).length === 0) return "none";
  if (Array.isArray(value)) {
    const items = value.map((item) => h("li", null, describe(item)));
    const isFlat = value.every((item) => typeof item !== "object" || item === null);
    return h("ol", { start: 0, class: isFlat && "flat" }, items);
  }
  const row = (/** @type {[string, unknown]} */ [key, item]) =>
    h("div", { key }, h("dt", null, spelledOut(key)), h("dd", null, describe(item)));
  return h("dl", null, Object.entries(value).map(row));
}
