/** @import { Event, Input, View } from "../../types/generated/token-race.js" */
/** @import { Mount } from "../../types/screen.js" */
import { watchArrows } from "../../action/keys.js";
import { Surface } from "../../action/surface.js";
import { joystick } from "../../action/touch.js";
import { el, render } from "../../ui/dom.js";
import { announce } from "../../ui/notify.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { hud, pauseText, phaseCard } from "./hud.js";
import { CELL, Scene } from "./scene.js";

loadStyle(new URL("style.css", import.meta.url));

/** The corridors run square, so a thumb does better with few directions. */
const JOYSTICK_WAYS = 8;

/** @type {Mount<View, Input, Event>} */
export const mount = (element, client) => {
  const stop = new AbortController();
  const scene = new Scene(client);
  const panel = el(".race-hud");
  const overlay = el(".action-overlay");
  const root = el(".action", null, panel);
  element.append(root);
  /** @type {View} */
  let view;

  /** @param {{ x: number, y: number }} direction */
  const steer = (direction) => {
    scene.steer(direction);
    client.steer({ type: "TR_MOVE", dx: direction.x, dy: direction.y });
  };
  if (client.seat !== null) {
    watchArrows(steer, stop.signal);
    joystick(root, steer, JOYSTICK_WAYS);
    // The seat's last tab may have left a key held down.
    steer({ x: 0, y: 0 });
  }
  client.onEvent(({ seat, tile }) => {
    scene.celebrate(seat, tile);
    play(seat === client.seat || client.seat === null ? "good" : "tap");
  });

  /** @param {string[]} map */
  const layOut = (map) => {
    /** @type {Surface} */
    const surface = new Surface({
      size: { width: map[0].length * CELL, height: map.length * CELL },
      label: "The arena, with its walls, the tokens and the two runners",
      draw: (elapsedMs) => scene.draw(surface, view, elapsedMs),
      signal: stop.signal,
    });
    surface.field.append(overlay);
    root.append(surface.element);
  };

  return {
    update(next) {
      if (!view) layOut(next.arena.map);
      else if (view.phase !== next.phase) herald(next);
      view = next;
      root.dataset.phase = view.phase;
      render(panel, hud(view, client));
      render(overlay, phaseCard(view, client));
    },
    destroy: () => stop.abort(),
  };
};

/** @param {View} view at the start of its phase */
function herald(view) {
  if (view.phase === "ACTIVE") {
    announce("Go!");
    play("go");
  } else if (view.phase === "PAUSED") {
    announce(`Paused. ${pauseText(view)}`);
    play("bad");
  }
}
