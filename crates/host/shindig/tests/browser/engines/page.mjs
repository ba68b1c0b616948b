// What a person does with a page, on top of the four things that each engine's driver gives.

import { until } from "../wait.mjs";

/**
 * @typedef {object} Engine
 * @property {(size: { width: number, height: number }) => Promise<Driver>} open a new window
 * @property {() => Promise<string[]>} faults uncaught errors, and breaches of the security policy
 *
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(expression: string) => Promise<string>} evaluate
 * @property {(source: object) => Promise<unknown>} perform one source of WebDriver's actions
 * @property {() => Promise<string>} screenshot a PNG in base 64
 */

/** WebDriver's characters for keys. */
export const KEYS = { ArrowRight: "\uE014" };

/** Runs in the page. The middle of an element, once it is at rest with nothing over it. */
async function reach([selector, text]) {
  const isWanted = (one) =>
    !text || (one.getAttribute("aria-label") ?? one.textContent).trim() === text;
  const element = [...document.querySelectorAll(selector)].find(isWanted);
  if (!element || element.disabled) return null;
  element.scrollIntoView({ block: "nearest" });
  const middle = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const before = middle();
  await new Promise((wake) => setTimeout(wake, 40));
  const { x, y } = middle();
  const isStill = x === before.x && y === before.y;
  return isStill && element.contains(document.elementFromPoint(x, y)) ? before : null;
}

export class Page {
  #driver;

  /** @param {Driver} driver */
  constructor(driver) {
    this.#driver = driver;
  }

  goto(url) {
    return this.#driver.goto(url);
  }

  /** Calls a function in the page. What goes in and comes out is JSON. */
  async evaluate(code, argument) {
    const call = `(async () => JSON.stringify([await (${code})(${JSON.stringify(argument)})]))()`;
    return JSON.parse(await this.#driver.evaluate(call))[0];
  }

  until(code, argument) {
    return until(() => this.evaluate(code, argument), `${code} of ${argument}`);
  }

  waitFor(selector) {
    return this.until((selector) => document.querySelector(selector) !== null, selector);
  }

  texts(selector) {
    const read = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
    return this.evaluate(read, selector);
  }

  /** Where to press the first element that fits, and has that text or label if one is given. */
  find(selector, text) {
    const probe = () => this.evaluate(reach, [selector, text]);
    return until(probe, `${selector} ${text ?? ""} can be pressed`);
  }

  async click(selector, text) {
    await this.hold(await this.find(selector, text));
    await this.lift();
  }

  press(label) {
    return this.click("button", label);
  }

  /** Presses the mouse at the first point, and drags it through the rest. */
  hold(first, ...rest) {
    const move = (point) => ({ type: "pointerMove", duration: 0, ...point });
    return this.#mouse([move(first), { type: "pointerDown", button: 0 }, ...rest.map(move)]);
  }

  lift() {
    return this.#mouse([{ type: "pointerUp", button: 0 }]);
  }

  /** @param {"keyDown" | "keyUp"} type */
  key(type, value) {
    return this.#driver.perform({ type: "key", id: "keys", actions: [{ type, value }] });
  }

  async type(text) {
    for (const letter of text) {
      await this.key("keyDown", letter);
      await this.key("keyUp", letter);
    }
  }

  async screenshot() {
    return Buffer.from(await this.#driver.screenshot(), "base64");
  }

  #mouse(actions) {
    return this.#driver.perform({ type: "pointer", id: "mouse", actions });
  }
}
