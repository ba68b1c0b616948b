/** @import { Input, View } from "../../types/generated/scroll-soul.js" */
/** @import { GameClient } from "../../types/screen.js" */
/** @import { Scene } from "./scene.js" */
import { directionOf, KEYS, watchKeys } from "../../action/keys.js";
import { watchFinger } from "../../action/touch.js";
import { el, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { play } from "../../ui/sound.js";

const JUMP_KEYS = [...KEYS.up, "Space"];

/** Turns keys and the touch pad into moves, each sent the moment it is made. */
export class Controls {
  /** One thumb slides between left and right, and the other jumps. */
  element;
  #run = el(".run", null, h(".key.left", null, icon("up")), h(".key.right", null, icon("up")));
  #jump = el(".key.jump", null, "Jump");
  #client;
  #scene;
  #dx = 0;
  #mayMove = false;

  /** @param {GameClient<Input>} client @param {Scene} scene @param {AbortSignal} signal */
  constructor(client, scene, signal) {
    this.#client = client;
    this.#scene = scene;
    this.element = el(".pad.action-for-touch", { "aria-hidden": true }, this.#run, this.#jump);
    watchKeys(
      [...KEYS.left, ...KEYS.right, ...JUMP_KEYS],
      (held, pressed = "") => this.#move(directionOf(held).x, JUMP_KEYS.includes(pressed)),
      signal,
    );
    watchFinger(this.#run, (finger) => {
      const { left, width } = this.#run.getBoundingClientRect();
      this.#move(finger ? Math.sign(finger.clientX - left - width / 2) : 0, false);
    });
    watchFinger(this.#jump, (finger, isFirst) => {
      this.#jump.classList.toggle("is-held", finger !== null);
      if (isFirst) this.#move(this.#dx, true);
    });
  }

  /** @param {View} view */
  update({ phase, players, mySeat }) {
    const isAlive = mySeat !== null && players[mySeat].isAlive;
    this.#mayMove = isAlive && phase === "ACTIVE";
    this.element.classList.toggle("is-idle", !isAlive);
    // A key may have gone down during the countdown, when moves are refused.
    this.#move(this.#dx, false);
  }

  /** @param {number} dx @param {boolean} jump */
  #move(dx, jump) {
    if (this.#dx && !dx) this.#scene.brake();
    this.#dx = dx;
    this.#run.dataset.dx = dx;
    if (!this.#mayMove) return;
    if (jump) this.#client.steer({ type: "SC_MOVE", dx, jump });
    // The server keeps the jump. A heading is repeated after a reconnect, so it must not hold one.
    this.#client.steer({ type: "SC_MOVE", dx, jump: false });
    if (jump) play({ notes: [-2, 5], step: 0.025, wave: "sine" });
  }
}
