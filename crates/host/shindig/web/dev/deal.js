// What to deal. It is kept in the page's address, so a reload deals the same match again.

/** @import { Listing, Setting } from "../types/generated/protocol.js" */
/** @import { Deal } from "./trial.js" */
import { h } from "../ui/dom.js";

const USUAL_PLAYERS = 3;
const SETTING = "set.";

/**
 * The seed and the settings go to the server as they are, and it names any that it cannot use.
 * @param {Listing[]} games
 * @returns {{ game: Listing, deal: Deal, problem: string }}
 */
export function readDeal(games) {
  const query = new URLSearchParams(location.search);
  const named = games.find(({ id }) => id === (query.get("game") || games[0].id));
  const game = named ?? games[0];
  const wanted = Number(query.get("players") || USUAL_PLAYERS);
  const isCount = Number.isInteger(wanted);
  const players = Math.min(Math.max(isCount ? wanted : 0, game.minPlayers), game.maxPlayers);
  const seed = query.get("seed") || "1";
  const deal = { game: game.id, players, seed, settings: readSettings(game, query) };

  /** @param {string} name @param {string} rule */
  const refuse = (name, rule) => {
    const problem = `The parameter "${name}" cannot be "${query.get(name)}": ${rule}.`;
    return { game, deal, problem };
  };
  if (!named) return refuse("game", `the games are ${games.map(({ id }) => id).join(", ")}`);
  if (!isCount) return refuse("players", "it is a whole number");
  return { game, deal, problem: "" };
}

/** @param {Listing} game @param {URLSearchParams} query */
function readSettings({ settingsSchema }, query) {
  const settings = Object.fromEntries(settingsSchema.map((one) => [one.key, one.default]));
  for (const [name, text] of query) {
    if (!name.startsWith(SETTING)) continue;
    const key = name.slice(SETTING.length);
    const type = settingsSchema.find((one) => one.key === key)?.type;
    if (type === "text") settings[key] = text;
    else if (text) settings[key] = type === "select" ? text : readValue(text);
  }
  return settings;
}

/** @param {string} text */
function readValue(text) {
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/** @param {Listing[]} games @param {Listing} game @param {Deal} deal @param {() => void} dealAgain */
export function dealForm(games, game, deal, dealAgain) {
  const onchange = (/** @type {any} */ { target, currentTarget }) => {
    if (!currentTarget.reportValidity()) return;
    const fields = target.name === "game" ? { game: target.value } : new FormData(currentTarget);
    history.replaceState(null, "", `?${new URLSearchParams(/** @type {any} */ (fields))}`);
    dealAgain();
  };
  const options = games.map(({ id, displayName }) => ({ value: id, label: displayName }));
  return h(
    "form.row",
    { key: game.id, onchange, onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    field("Game", choice("game", game.id, options)),
    field("Players", number("players", deal.players, game.minPlayers, game.maxPlayers)),
    field("Seed", h("input", { name: "seed", value: deal.seed, required: true, size: 6 })),
    game.settingsSchema.map((one) => field(one.label, control(one, deal.settings[one.key]))),
  );
}

/** @param {Setting} setting @param {unknown} value */
function control(setting, value) {
  const name = SETTING + setting.key;
  if (setting.type === "select") return choice(name, value, setting.options);
  if (setting.type === "text") return h("input", { type: "text", name, value });
  if (setting.type !== "boolean")
    return number(name, value, setting.min, setting.max, setting.step);
  const options = [true, false].map((isOn) => ({ value: `${isOn}`, label: isOn ? "On" : "Off" }));
  return choice(name, String(value), options);
}

/** @param {string} label @param {import("../ui/dom.js").Child} input */
const field = (label, input) => h("label.field", null, label, input);

/** @param {string} name @param {unknown} value @param {number} min @param {number} max */
const number = (name, value, min, max, step = 1) =>
  h("input", { type: "number", required: true, name, value, min, max, step });

/** @param {string} name @param {unknown} value @param {{ value: string, label: string }[]} options */
function choice(name, value, options) {
  const items = options.map(({ value, label }) => h("option", { value }, label));
  return h("select", { name, value }, items);
}
