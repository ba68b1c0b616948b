// What to deal. It is kept in the page's address, so a reload deals the same match again.

/** @import { Listing, Setting } from "../types/generated/protocol.js" */
/** @import { Deal } from "./trial.js" */
import { h } from "../ui/dom.js";

const USUAL_PLAYERS = 3;

/** @param {Listing[]} games @returns {{ game: Listing, deal: Deal }} */
export function readDeal(games) {
  const query = new URLSearchParams(location.search);
  const game = games.find(({ id }) => id === query.get("game")) ?? games[0];
  const wanted = Number(query.get("players")) || USUAL_PLAYERS;
  const players = Math.min(Math.max(wanted, game.minPlayers), game.maxPlayers);
  const read = (/** @type {Setting} */ { key, type, default: usual }) => {
    const text = query.get(`set.${key}`);
    if (!text) return [key, usual];
    return [key, type === "select" ? text : type === "boolean" ? text === "true" : Number(text)];
  };
  const settings = Object.fromEntries(game.settingsSchema.map(read));
  return { game, deal: { game: game.id, players, seed: Number(query.get("seed") ?? 1), settings } };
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
    field("Seed", number("seed", deal.seed, 0, 999_999)),
    game.settingsSchema.map((one) => field(one.label, control(one, deal.settings[one.key]))),
  );
}

/** @param {Setting} setting @param {unknown} value */
function control(setting, value) {
  const name = `set.${setting.key}`;
  if (setting.type === "select") return choice(name, value, setting.options);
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
