/** @import { Event, Input, View } from "../../types/generated/pixel-pushers.js" */
/** @import { Mount } from "../../types/screen.js" */
import { watchArrows } from "../../action/keys.js";
import { Surface } from "../../action/surface.js";
import { joystick } from "../../action/touch.js";
import { el, render } from "../../ui/dom.js";
import { announce } from "../../ui/notify.js";
import { seatColor } from "../../ui/seats.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { hud, levelCard } from "./hud.js";
import { Scene } from "./scene.js";
import { FIELD } from "./sizes.js";

loadStyle(new URL("style.css", import.meta.url));

const CONFETTI = ["#ffd43b", "#ff6b8b", "#4be3a0", "#4cc9ff", "#fff"];

/** @type {Mount<View, Input, Event>} */
export const mount = (element, client) => {
  const stop = new AbortController();
  const scene = new Scene(client);
  /** @type {View | undefined} */
  let view;
  let held = { x: 0, y: 0 };

  const steer = (direction = held) => {
    if (client.seat === null) return;
    held = direction;
    const heading = surface.toField(direction);
    scene.steer(heading);
    client.steer({ type: "PP_MOVE", dx: heading.x, dy: heading.y });
  };
  /** @type {Surface} */
  const surface = new Surface({
    size: FIELD,
    label: "The field, with the ball, the players, the rings and the goal",
    draw: (elapsedMs) => view && scene.draw(surface, view, elapsedMs),
    signal: stop.signal,
    mayTurn: true,
    onTurn: steer,
  });
  const panel = el(".action-hud");
  const overlay = el(".action-overlay");
  const root = el(".action", null, panel, surface.element);
  surface.field.append(overlay);
  element.append(root);
  if (client.seat !== null) {
    watchArrows(steer, stop.signal);
    joystick(root, steer);
    // A stand-in bot may have left the pusher walking.
    steer();
  }
  client.onEvent((event) => view && celebrate(event, view, scene, client.seat));

  return {
    update(next) {
      if (view?.phase === "LEVEL_PREVIEW" && next.phase === "ACTIVE") play("go");
      view = next;
      root.dataset.phase = view.phase;
      render(panel, hud(view, client));
      render(overlay, levelCard(view));
    },
    destroy: () => stop.abort(),
  };
};

/** @param {Event} event @param {View} view @param {Scene} scene @param {number | null} ownSeat */
function celebrate(event, view, { sparks, ball, pushers }, ownSeat) {
  switch (event.type) {
    case "PP_LEVEL_START":
      announce(`Level ${event.level}: ${event.levelName}`);
      return play("reveal");
    case "PP_PUSH_EVENT": {
      const { x, y } = pushers[event.seat] ?? ball;
      sparks.burst({ x: (x + ball.x) / 2, y: (y + ball.y) / 2 }, [seatColor(event.seat)], 4, 24);
      return event.seat === ownSeat && play({ notes: [-12], step: 0.03, wave: "sine" });
    }
    case "PP_WAYPOINT_REACHED":
      sparks.burst(ball, CONFETTI, 28, 80);
      sparks.say(ball, "Nice!", "#ffd43b");
      return play("good");
    case "PP_POLARITY_WARNING":
      announce(`${view.players[event.targetSeat]?.name} is the next magnet`);
      return play({ notes: [0, 6, 0, 6], wave: "square" });
    case "PP_POLARITY_FLIP":
      sparks.burst(pushers[event.seat] ?? ball, ["#ff5470", "#fff"], 18, 80);
      return play({ notes: [15, 10, 3, -5], step: 0.05, wave: "sawtooth" });
    case "PP_POLARITY_RESTORE":
      return event.handled && sparks.say(pushers[event.seat] ?? ball, "Well led!", "#4be3a0");
    case "PP_LEVEL_COMPLETE":
      sparks.burst(ball, CONFETTI, 120, 280);
      return play("win");
    case "PP_LEVEL_FAILED":
      return play("bad");
  }
}
