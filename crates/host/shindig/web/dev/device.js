// One phone or the big screen, inside its frame.

/** @import { Device, News } from "./trial.js" */
import { Frames } from "../client/frames.js";
import { el, h, render } from "../ui/dom.js";
import { toast } from "../ui/notify.js";
import { seatTag } from "../ui/seats.js";
import { mountGame } from "../ui/stage.js";

/** @type {Device} */
const device = /** @type {any} */ (window.frameElement).device;
const { seat, name, trial } = device;
const frames = new Frames();
/** @type {((event: unknown) => void)[]} */
const listeners = [];
let clock = { now: 0, isRunning: false, heardAt: 0 };
/** @type {any} */
let view = null;
/** @type {unknown} */
let heading;

const stage = el(".stage");
const title = h(".top-bar.display", null, seat === null ? name : seatTag(seat, name));
document.documentElement.classList.toggle("big", seat === null);
render(/** @type {Element} */ (document.getElementById("app")), h(".shell", null, title, stage));

const screen = mountGame(stage, trial.game.id, {
  seat,
  big: seat === null,
  frames,
  matchTime: () => clock.now + (clock.isRunning ? performance.now() - clock.heardAt : 0),
  async send(input) {
    const refusal = await trial.send(device, input);
    if (refusal) toast(refusal.message, "bad");
    return refusal;
  },
  steer(next) {
    if (JSON.stringify(next) !== JSON.stringify(heading)) trial.send(device, next);
    heading = next;
  },
  onEvent: (listener) => listeners.push(listener),
});

device.listener = hear;
hear(device.latest);

/** @param {News} news */
function hear(news) {
  if (news.clock) clock = { ...news.clock, heardAt: performance.now() };
  if (news.frame && trial.game.frame) {
    frames.push(trial.game.frame, [news.frame.at, ...news.frame.values]);
  }
  if (news.view) {
    const phase = view?.phase;
    view = keepUnchanged(view, JSON.parse(news.view));
    if (heading && view?.phase !== phase) trial.send(device, heading);
    screen.update(view);
  }
  if (news.event) for (const listener of listeners) listener(JSON.parse(news.event));
}

/** As in a room, a part of the view that has not changed stays the same object. @param {any} old @param {any} next */
function keepUnchanged(old, next) {
  if (JSON.stringify(old) === JSON.stringify(next)) return old;
  if (typeof next === "object" && next !== null) {
    for (const key of Object.keys(next)) next[key] = keepUnchanged(old?.[key], next[key]);
  }
  return next;
}
