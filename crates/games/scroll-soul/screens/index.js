/** @import { Event, Input, View } from "../../types/generated/scroll-soul.js" */
/** @import { Frame, Mount } from "../../types/screen.js" */
import { Surface } from "../../action/surface.js";
import { el, render } from "../../ui/dom.js";
import { announce } from "../../ui/notify.js";
import { seatColor } from "../../ui/seats.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { Ads } from "./ads.js";
import { Controls } from "./controls.js";
import { EFFECTS, hud, notices } from "./hud.js";
import { Scene } from "./scene.js";

loadStyle(new URL("style.css", import.meta.url));
loadStyle(new URL("ads.css", import.meta.url));

const SCREEN = { width: 400, height: 600 };

/** @type {Mount<View, Input, Event>} */
export const mount = (element, client) => {
  const stop = new AbortController();
  const scene = new Scene(client, SCREEN.width);
  const ads = new Ads(client, stop.signal);
  const controls = client.seat === null ? undefined : new Controls(client, scene, stop.signal);
  /** @type {View | undefined} */
  let view;
  /** @type {Frame | undefined} */
  let frame;

  const drawHud = () => view && render(panel, hud(view, client, frame));
  /** @type {Surface} */
  const surface = new Surface({
    size: SCREEN,
    label: "The climb, with the platforms, the players and the lava",
    signal: stop.signal,
    draw(elapsedMs) {
      if (view) scene.draw(surface, view, elapsedMs);
      // The score moves five times a second, which is often enough for the rest of the panel too.
      if (frame?.world.score === client.frames.newest?.world.score) return;
      frame = client.frames.newest;
      drawHud();
    },
  });
  const panel = el(".action-hud");
  const overlay = el(".action-overlay");
  const root = el(".action", null, panel, surface.element, controls?.element);
  surface.field.append(overlay, ads.element);
  element.append(root);
  client.onEvent((event) => view && react(event, view, scene, client.seat));

  return {
    update(next) {
      if (view?.phase === "COUNTDOWN" && next.phase === "ACTIVE") play("go");
      view = next;
      root.dataset.phase = view.phase;
      controls?.update(view);
      ads.update(view);
      drawHud();
      render(overlay, notices(view, client));
    },
    destroy: () => stop.abort(),
  };
};

/** @param {Event} event @param {View} view @param {Scene} scene @param {number | null} ownSeat */
function react(event, { players, pointsPerAd }, { sparks, feet }, ownSeat) {
  /** @param {number | null} seat */
  const head = (seat) => {
    const at = seat === null ? undefined : feet[seat];
    return { x: at?.x ?? Number.NaN, y: (at?.y ?? Number.NaN) - 30 };
  };
  switch (event.type) {
    case "SC_AD_SPAWN":
      return play({ notes: [19, 15, 22], step: 0.06, wave: "square" });
    case "SC_AD_DISMISSED":
      if (event.reason !== "correct") return;
      sparks.say(head(ownSeat), `Blocked! +${pointsPerAd}`, "#4be3a0");
      return play("good");
    case "SC_AD_TRICKED":
      sparks.burst(head(event.seat), ["#ff6b8b", "#fff"], 14, 50);
      if (event.seat === ownSeat) announce(`Tricked! ${EFFECTS[event.effect].told}`);
      return play(event.seat === ownSeat ? "bad" : "pop");
    case "SC_PLAYER_ELIMINATED":
      sparks.burst(head(event.seat), ["#ffd43b", "#ff7a1a", seatColor(event.seat)], 50, 130);
      sparks.say(head(event.seat), "Toasted!", seatColor(event.seat));
      announce(`${players[event.seat].name} is out`);
      return play({ notes: [3, -2, -9, -21], step: 0.07, wave: "sawtooth" });
    case "SC_GAME_OVER":
      return play("win");
  }
}
