// The Chromium of the other tests, as an engine.

import { launchChromium, watchFaults } from "../harness.mjs";
import { KEYS } from "./page.mjs";

const keyName = (value) => Object.keys(KEYS).find((name) => KEYS[name] === value) ?? value;

/** @returns {Promise<import("./page.mjs").Engine>} */
export async function chromium(t) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const faults = [];
  async function open(viewport) {
    const context = await browser.newContext({ viewport, reducedMotion: "reduce" });
    await watchFaults(context, faults);
    const page = await context.newPage();
    const act = {
      pointerMove: ({ x, y }) => page.mouse.move(x, y),
      pointerDown: () => page.mouse.down(),
      pointerUp: () => page.mouse.up(),
      keyDown: ({ value }) => page.keyboard.down(keyName(value)),
      keyUp: ({ value }) => page.keyboard.up(keyName(value)),
    };
    return {
      goto: (url) => page.goto(url),
      evaluate: (expression) => page.evaluate(expression),
      async perform({ actions }) {
        for (const action of actions) await act[action.type](action);
      },
      screenshot: async () => (await page.screenshot()).toString("base64"),
    };
  }
  return { open, faults: async () => faults };
}
