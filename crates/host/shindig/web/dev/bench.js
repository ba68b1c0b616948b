// Every seat and the big screen of one match, side by side.

/** @import { Listing, Results } from "../types/generated/protocol.js" */
/** @import { Device } from "./trial.js" */
import { api } from "../ui/api.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { logo } from "../ui/logo.js";
import { seatTag } from "../ui/seats.js";
import { loadStyle } from "../ui/style.js";
import { count, ordinal } from "../ui/words.js";
import { dealForm, readDeal } from "./deal.js";
import { Trial } from "./trial.js";

const LAGS = [0, 50, 100, 200, 500, 1000, 2000];

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Listing[]} */
let games;
/** @type {Trial} */
let trial;

Promise.all([api("api/games"), loadStyle(new URL("style.css", import.meta.url))]).then(
  ([listed]) => {
    games = listed;
    dealAgain();
  },
  ({ message }) => render(app, problemCard(message)),
);

function dealAgain() {
  const { game, deal, problem } = readDeal(games);
  const { lag = 0, isPaused = false, devices = [], id: replaces } = trial ?? {};
  const wereBots = trial?.game === game ? devices.map(({ isBot }) => isBot) : [];
  trial?.stop();
  trial = Object.assign(new Trial(game, deal, draw), { lag, isPaused, problem });
  for (const [index, device] of trial.devices.entries()) {
    if (game.hasBot && (wereBots[index] ?? index > 1)) trial.setBot(device, true);
  }
  if (!problem) trial.run(replaces);
  draw();
}

/** @param {string} message */
function problemCard(message) {
  return h("p.card.error", { role: "alert" }, message);
}

function reloadScreens() {
  trial.notes.clear();
  for (const frame of app.querySelectorAll("iframe")) frame.contentWindow?.location.reload();
}

function draw() {
  render(
    app,
    h("header", null, logo(), dealForm(games, trial.game, trial.deal, dealAgain)),
    controls(),
    trial.problem && problemCard(trial.problem),
    trial.results && outcome(trial.results),
    h("main", { key: trial.id }, trial.limits && trial.devices.map(frame)),
    trial.notes.draw(),
  );
}

function controls() {
  const isOver = Boolean(trial.results || trial.problem);
  const togglePause = () => {
    trial.isPaused = !trial.isPaused;
  };
  const setLag = (/** @type {any} */ { target }) => {
    trial.lag = Number(target.value);
  };
  const journal = { href: `api/dev/journal?id=${trial.id}`, download: `${trial.game.id}.jsonl` };
  const lags = LAGS.map((value) => h("option", { value }, `${value} ms`));
  return h(
    "nav.row",
    { "aria-label": "The match" },
    h(
      "button.primary",
      { onclick: togglePause, disabled: isOver },
      icon(trial.isPaused ? "play" : "pause"),
      trial.isPaused ? "Resume" : "Pause",
    ),
    h("button", { onclick: () => trial.step(), disabled: isOver }, "Step"),
    h("span.time.display", { role: "timer" }, `${(trial.now / 1000).toFixed(2)} s`),
    h("label.row.grow", null, "Added lag", h("select", { onchange: setLag }, lags)),
    h("button.quiet", { onclick: dealAgain }, "Restart"),
    h("button.quiet", { onclick: reloadScreens }, "Reload screens"),
    trial.limits && h("a.button.quiet", journal, "Journal"),
  );
}

/** @param {Results} results */
function outcome({ rankings, reason }) {
  const placings = rankings.map(({ seat, rank, score, team }) =>
    h(
      "span.row",
      null,
      ordinal(rank),
      seatTag(seat, trial.devices[seat + 1].name),
      h("span.muted", null, team && score === 0 ? team : count(score, "point")),
    ),
  );
  return h(".outcome.card.row", { role: "status" }, h("h2", null, "Match over"), reason, placings);
}

/** @param {Device} device */
function frame(device) {
  const onchange = (/** @type {any} */ { target }) => trial.setBot(device, target.checked);
  const bot = h("input", { type: "checkbox", checked: device.isBot, onchange });
  return h(
    "section.device",
    { class: device.seat === null && "tv", "aria-label": device.name },
    h(".glass", null, h("iframe", { ".device": device, src: "dev", title: device.name })),
    device.seat !== null && trial.game.hasBot && h("label.row.small", null, bot, "Played by a bot"),
  );
}
