// One phone or the big screen, inside its frame.

/** @import { Device, News } from "./trial.js" */
import { Frames, layoutOf } from "../client/frames.js";
import { applyPatch } from "../client/patch.js";
import { el, h, render } from "../ui/dom.js";
import { toast } from "../ui/notify.js";
import { seatTag } from "../ui/seats.js";
import { mountGame } from "../ui/stage.js";
import { watchErrors } from "./errors.js";
import { openUplink } from "./uplink.js";

/** @type {Device} */
const device = /** @type {any} */ (window.frameElement).device;
const { seat, name, trial } = device;
const layout = layoutOf(trial.game);
const frames = new Frames();
/** As in a party, a listener that throws does not stop the others. */
const events = new EventTarget();
let clock = { now: 0, isRunning: false, heardAt: 0 };
/** @type {any} */
let view = null;
/** @type {unknown} */
let heading;
const uplink = openUplink(device, () =>
  JSON.stringify(view?.moment ?? [view?.phase, view?.endsAt]),
);
watchErrors(trial.game.id, (text, place) => device.note(text, place));

const team = device.team && h("span.chip", null, device.team);
const stage = el(".stage");
const title = h(".top-bar.display", null, seat === null ? name : seatTag(seat, name), team);
document.documentElement.classList.toggle("big", seat === null);
render(/** @type {Element} */ (document.getElementById("app")), h(".shell", null, title, stage));

const screen = mountGame(stage, trial.game.id, {
  seat,
  big: seat === null,
  frames,
  matchTime: () => clock.now + (clock.isRunning ? performance.now() - clock.heardAt : 0),
  async send(input, options) {
    const refusal = await uplink.request("action", input, options);
    if (refusal) toast(refusal.message, "bad");
    return refusal;
  },
  steer(next) {
    if (seat !== null && JSON.stringify(next) !== JSON.stringify(heading)) uplink.steer(next);
    heading = next;
  },
  onEvent(listener) {
    events.addEventListener("game", (event) => listener(/** @type {CustomEvent} */ (event).detail));
  },
});

device.listen(hear);

/** @param {News} news */
function hear(news) {
  clock = { ...news.clock, heardAt: performance.now() };
  for (const { at, values, tables } of news.frames) {
    if (layout) frames.push(layout, [at, ...values], performance.now(), tables);
  }
  if (news.patch) {
    const phase = view?.phase;
    view = applyPatch(view, JSON.parse(news.patch));
    if (heading && view?.phase !== phase) uplink.steer(heading);
    screen.update(view);
  }
  for (const event of news.events) {
    events.dispatchEvent(new CustomEvent("game", { detail: JSON.parse(event) }));
  }
}
