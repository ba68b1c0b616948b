/** @import { Event, Input, View } from "../../types/generated/doodle.js" */
/** @import { Mount } from "../../types/screen.js" */
import { h, render } from "../../ui/dom.js";

/** @type {Mount<View, Input, Event>} */
export const mount = (element) => ({
  update: (view) => render(element, h("h1", null, view.word ?? view.pattern)),
  destroy() {},
});
