// The scores, the clock and the news. The scores travel in frames, which every viewer gets.

/** @import { Entities, View } from "../../types/generated/arena.js" */
/** @import { Frame } from "../../types/screen.js" */
import { banner } from "../../action/hud.js";
import { h } from "../../ui/dom.js";
import { clockTime, ordinal } from "../../ui/words.js";
import { TEAMS } from "./teams.js";

/**
 * @typedef {{ seat: number, by: number, at: number }} KnockOut
 * @typedef {{ view: View, frame: Frame<Entities>, now: number, knockOuts: KnockOut[] }} State
 * @typedef {ReturnType<typeof standings>[number]} Standing
 */

const LEADERS = { player: 3, watcher: 8 };
const NEWS_MS = { player: 2500, watcher: 20_000 };
const URGENT_MS = 10_000;

/** @param {State} state @param {number} seat @param {boolean} needsHint */
export function playerHud(state, seat, needsHint) {
  const { view, frame } = state;
  const leaders = standings(state).filter(
    (one, place) => one.seat === seat || (place < LEADERS.player && one.score > 0),
  );
  const fallen = frame.entities.fallen.find((one) => one.seat === seat);
  const [latest] = recent(state, NEWS_MS.player).filter(({ by }) => by === seat);
  const blow = state.knockOuts.find((one) => one.seat === seat && one.at <= state.now);
  return [
    scoreBar(state, view.players[seat].team),
    leaderList(leaders, "Leaders", seat),
    h(
      ".notices",
      null,
      fallen &&
        banner(
          "down",
          h("p", null, "Knocked out", blow && [" by ", nameOf(view, blow.by)]),
          h("h2", null, `Back in ${fallen.seconds}`),
        ),
      latest && h("p.note", null, "You knocked out ", nameOf(view, latest.seat)),
      needsHint && hints(),
    ),
  ];
}

/** @param {State} state */
export function watcherHud(state) {
  const { view, frame } = state;
  const all = standings(state);
  const isBlind = frame.entities.fighters.length + frame.entities.fallen.length === 0;
  const news = recent(state, NEWS_MS.watcher).map(({ seat, by, at }) =>
    h("li.note", { key: `${seat} ${at}` }, nameOf(view, by), " knocked out ", nameOf(view, seat)),
  );
  const sides = TEAMS.map(({ name }, team) => {
    const members = all.filter((one) => one.team === team);
    const more = members.length - LEADERS.watcher;
    return h(
      "section.side",
      { "data-team": name },
      leaderList(members.slice(0, LEADERS.watcher), `${name} leaders`, null),
      more > 0 && h("p.muted", null, `and ${more} more`),
    );
  });
  return [
    scoreBar(state),
    sides,
    isBlind &&
      h(
        ".news",
        null,
        h(
          "ul.plain",
          { "aria-label": "Latest knock-outs" },
          news,
          frame.world.redScore + frame.world.blueScore === 0 &&
            h("li.note", null, "Who will strike first?"),
        ),
        h("p.note.muted", null, "Fighters are hidden here, so that nobody can peek."),
      ),
  ];
}

/** Everyone, the best first. Equals share a rank. @param {State} state */
function standings({ view, frame }) {
  const scores = view.players.map((_, seat) => frame.seats[seat]?.knockOuts ?? 0);
  const sorted = [...scores].sort((a, b) => b - a);
  return view.players
    .map(({ name, team }, seat) => ({ seat, name, team, score: scores[seat] }))
    .map((one) => ({ ...one, rank: sorted.indexOf(one.score) + 1 }))
    .sort((a, b) => a.rank - b.rank);
}

/** A replay can jump back to before them. @param {State} state @param {number} withinMs */
const recent = ({ knockOuts, now }, withinMs) =>
  knockOuts.filter(({ at }) => at <= now && now - at < withinMs);

/** @param {View} view @param {number} seat */
function nameOf({ players }, seat) {
  return h("bdi", { "data-team": TEAMS[players[seat].team].name }, players[seat].name);
}

/** @param {State} state @param {number} [ownTeam] */
function scoreBar({ view, frame, now }, ownTeam) {
  const scores = [frame.world.redScore, frame.world.blueScore];
  const left = Math.max(0, view.endsAt - now);
  const [red, blue] = TEAMS.map(({ name }, team) =>
    h(
      "p.team",
      { "data-team": name },
      h("b", null, scores[team]),
      h("span", null, name),
      team === ownTeam && h("small", null, "you"),
    ),
  );
  const time = clockTime(Math.ceil(left / 1000) * 1000);
  const share = (scores[0] + 1) / (scores[0] + scores[1] + 2);
  return h(
    ".scores",
    { style: { "--share": `${(100 * share).toFixed(1)}%` } },
    red,
    h("p.time", { role: "timer", class: left <= URGENT_MS && "is-urgent" }, time),
    blue,
  );
}

/** @param {Standing[]} leaders @param {string} label @param {number | null} ownSeat */
function leaderList(leaders, label, ownSeat) {
  const rows = leaders.map(({ seat, name, team, rank, score }) =>
    h(
      "li",
      { key: seat, "data-team": TEAMS[team].name, class: seat === ownSeat && "is-own" },
      h("small", null, score > 0 ? ordinal(rank) : "–"),
      h("bdi", null, name),
      h("b", null, score),
    ),
  );
  return h("ol.plain.leaders", { "aria-label": label }, rows);
}

function hints() {
  return [
    h("p.note.action-for-keys", null, "Run with WASD or the arrows. Fire with the mouse, or IJKL."),
    h("p.note.action-for-touch", null, "Drag on the left to run, and on the right to fire."),
  ];
}
