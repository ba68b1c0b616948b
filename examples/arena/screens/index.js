/** @import { Entities, Event, Heading, View } from "../../types/generated/arena.js" */
/** @import { Mount } from "../../types/screen.js" */
/** @import { KnockOut } from "./hud.js" */
import { Surface } from "../../action/surface.js";
import { el, render } from "../../ui/dom.js";
import { announce } from "../../ui/notify.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { Controls } from "./controls.js";
import { playerHud, watcherHud } from "./hud.js";
import { Scene } from "./scene.js";

loadStyle(new URL("style.css", import.meta.url));

/** How much of the map a player's screen shows, whatever its shape. */
const WINDOW = { width: 800, height: 800 };
const KNOCK_OUTS_KEPT = 5;

/** @type {Mount<View, Heading, Event, Entities>} */
export const mount = (element, client) => {
  const { seat, frames } = client;
  const stop = new AbortController();
  const scene = new Scene(client);
  /** @type {View | undefined} */
  let view;
  /** The frame that the scores were last drawn from. @type {unknown} */
  let scored;
  /** @type {KnockOut[]} */
  let knockOuts = [];

  /** @type {Surface} */
  const surface = new Surface({
    size: WINDOW,
    fills: true,
    label: seat === null ? "The whole map" : "The map around you, as far as your team can see",
    signal: stop.signal,
    draw(elapsedMs) {
      if (!view) return;
      scene.draw(surface, view, elapsedMs);
      if (frames.newest !== scored) drawHud();
    },
  });
  const hud = el(".hud");
  const root = el(".action", { class: seat === null && "is-watched" }, surface.element, hud);
  element.append(root);
  const controls =
    seat === null
      ? undefined
      : new Controls(surface.field, scene, stop.signal, (heading) => {
          scene.steer(heading);
          client.steer(heading);
        });

  function drawHud() {
    const frame = frames.newest;
    scored = frame;
    if (!view || !frame) return;
    const state = { view, frame, now: client.matchTime(), knockOuts };
    render(hud, seat === null ? watcherHud(state) : playerHud(state, seat, !controls?.isLearnt));
  }

  client.onEvent((event) => {
    if (event.type === "pickedUp") return play("pop");
    knockOuts = [{ ...event, at: client.matchTime() }, ...knockOuts].slice(0, KNOCK_OUTS_KEPT);
    scene.knockOut(event.seat);
    if (event.by === seat) play("good");
    if (event.seat !== seat) return;
    play("bad");
    announce(`${view?.players[event.by]?.name} knocked you out`);
  });

  return {
    update(next) {
      view = next;
      drawHud();
    },
    destroy: () => stop.abort(),
  };
};
