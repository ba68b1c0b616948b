// Flappy Buffalo. It knows the room only through the public module, and plays the same without it.

import { createRoomClient } from "../shared/room-client.js";
import { render } from "../ui/dom.js";
import { announce } from "../ui/notify.js";
import { recall, remember } from "../ui/remember.js";
import { play } from "../ui/sound.js";
import { Flight, RULES_VERSION, TICK_MS } from "./flight.js";
import { overlay } from "./overlay.js";
import { Scene } from "./scene.js";

const BEST = `flappy-buffalo.best.${RULES_VERSION}`;
/** Long enough that a last frantic tap does not skip the score. */
const TUMBLE_TICKS = 36;
/** These also press whichever control has the focus. */
const PRESS_KEYS = [" ", "Enter"];
const FLAP_KEYS = [...PRESS_KEYS, "ArrowUp", "w", "W"];

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const scene = new Scene(frame);
const newFlight = () => new Flight(crypto.getRandomValues(new Uint32Array(1))[0]);
const storedBest = () => Number(recall(BEST)) || 0;

let flight = newFlight();
let before = { x: flight.x, y: flight.y };
let runId = "";
let unspentMs = 0;
let tumbled = 0;

/** @type {import("./overlay.js").View} */
const view = {
  phase: "ready",
  score: 0,
  best: storedBest(),
  isRecord: false,
  isSurging: false,
  connection: "connecting",
  runState: "local",
  snapshot: null,
  nickname: "",
};

const room = createRoomClient({
  gameId: "flappy-buffalo",
  rulesVersion: RULES_VERSION,
  onSnapshot: (snapshot, nickname) => show({ snapshot, nickname }),
  onStatus({ connection, runId: about, runState }) {
    show(about === runId ? { connection, runState } : { connection });
  },
});

/** @param {Partial<typeof view>} changes */
function show(changes = {}) {
  Object.assign(view, changes);
  app.dataset.phase = view.phase;
  render(app, scene.surface.element, overlay(view, { press, redraw: show }));
}

/** The game's one control. */
function press() {
  if (view.phase === "falling") return;
  if (view.phase === "over") {
    flight = newFlight();
    before = { x: flight.x, y: flight.y };
  }
  if (view.phase === "ready" || view.phase === "over") {
    runId = randomUuid();
    room.startRun({ runId, seed: flight.seed });
    show({ score: 0, runState: "local" });
  }
  if (view.phase !== "flying") show({ phase: "flying" });
  flight.flap();
  play({ notes: [-9, -2], step: 0.03, wave: "sine" });
}

/** @param {number} elapsedMs */
function frame(elapsedMs) {
  for (unspentMs += elapsedMs; unspentMs >= TICK_MS; unspentMs -= TICK_MS) tick();
  const share = unspentMs / TICK_MS;
  const x = before.x + (flight.x - before.x) * share;
  const y = before.y + (flight.y - before.y) * share;
  scene.paint(elapsedMs, flight, { x, y }, view.isSurging);
}

function tick() {
  const { multiplier } = room.getScoringContext();
  const isSurging = multiplier > 1;
  if (isSurging !== view.isSurging) {
    show({ isSurging });
    if (isSurging) play("go");
  }
  before = { x: flight.x, y: flight.y };
  if (view.phase === "ready" || view.phase === "paused") return;
  for (const happening of flight.tick(multiplier)) {
    if (happening.type === "pickup") collect(happening.item, happening.points);
    else if (happening.type === "gate") play("tick");
    else crash();
    show({ score: flight.score });
  }
  if (view.phase === "falling" && ++tumbled === TUMBLE_TICKS) {
    show({ phase: "over" });
    announce(`You scored ${flight.score}.`);
    if (view.isRecord) play("win");
  }
}

/** @param {import("./flight.js").Item} item @param {number} points */
function collect(item, points) {
  room.recordPickup({ runId, pickupId: item.id, basePoints: item.basePoints });
  scene.popUp(`+${points}`, item);
  play(item.kind === "sun" ? "pop" : "good");
}

function crash() {
  const { score, ticks } = flight;
  room.finishRun({ runId, score, durationTicks: ticks });
  tumbled = 0;
  const best = bestOfAllTabs();
  if (score > best) remember(BEST, String(score));
  show({ phase: "falling", isRecord: score > best, best: Math.max(score, best) });
  scene.shake();
  play("bad");
}

/** Where storage is blocked, this page's own best is all that there is. */
function bestOfAllTabs() {
  return Math.max(view.best, storedBest());
}

/** `crypto.randomUUID` is missing over plain HTTP. */
function randomUuid() {
  const digits = [...crypto.getRandomValues(new Uint8Array(36))];
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (kind, place) =>
    (kind === "x" ? digits[place] % 16 : 8 + (digits[place] % 4)).toString(16),
  );
}

/** @param {Event} event */
const isOnControl = ({ target }) => target instanceof Element && target.closest("a, button");

app.addEventListener("pointerdown", (event) => {
  // The score stays up until its button is pressed, or the sky around it.
  const isOnCard = event.target instanceof Element && event.target.closest(".result");
  if (event.button === 0 && !isOnControl(event) && !isOnCard) press();
});
// A click leaves no focus on a button, where the next Space would press it again.
app.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});
addEventListener("storage", () => show({ best: bestOfAllTabs() }));
addEventListener("keydown", (event) => {
  if (!FLAP_KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (PRESS_KEYS.includes(event.key) && isOnControl(event) && view.phase !== "flying") return;
  event.preventDefault();
  if (!event.repeat) press();
});
const pause = () => view.phase === "flying" && show({ phase: "paused" });
addEventListener("blur", pause);
document.addEventListener("visibilitychange", pause);
show();
