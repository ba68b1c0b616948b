// What the turn has come to: the heading, the card over the paper, and the scores.

/** @import { Event, Input, View } from "../../types/generated/doodle.js" */
/** @typedef {import("../../types/screen.js").GameClient<Input, Event>} Client */
import { banner } from "../../action/hud.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatTag } from "../../ui/seats.js";
import { guardTaps } from "../../ui/taps.js";

/** More players than this are listed in smaller type. */
const ROOMY = 8;

/** @param {View} view @param {Client} client */
export function heading(view, client) {
  const { round, rounds, phase, endsAt, word, pattern, houseRule } = view;
  const clock = countdown({ now: client.matchTime, endsAt, ticks: phase === "drawing" });
  const style = { "--letters": [...(word ?? pattern)].length };
  return h(
    "header",
    null,
    h(".clock", null, h("span.chip", null, `Round ${round} of ${rounds}`), clock),
    h("p.task", null, task(view, client.seat)),
    h("h2.word", { style, class: word && "known" }, word ? h("bdi", null, word) : blanks(pattern)),
    houseRule && h("p.rule.small", null, "House rule: ", h("bdi", null, houseRule)),
  );
}

/** @param {View} view @param {number | null} seat */
function task({ phase, drawer, players }, seat) {
  const name = seatTag(drawer, players[drawer].name);
  if (phase === "reveal") return ["Drawn by", name];
  if (seat === drawer) return phase === "choosing" ? "Your turn!" : "Draw this:";
  if (seat !== null && players[seat].hasGuessed) return `You got it! +${players[seat].gained}`;
  return [name, phase === "choosing" ? "draws next" : "is drawing"];
}

/** The hint, and the length of each of its words. @param {string} pattern */
function blanks(pattern) {
  const lengths = pattern.split(" ").map((part) => [...part].length);
  return pattern ? [h("bdi", null, pattern), h("small", null, lengths.join(", "))] : "…";
}

/** @param {View} view @param {Client} client */
export function card(view, client) {
  const { phase, drawer, players, givesUpAt, drawing } = view;
  const name = h("bdi", null, players[drawer].name);
  const isDrawer = client.seat === drawer;
  if (phase === "reveal") return reveal(view);
  if (phase === "choosing" && isDrawer) return choices(view, client);
  if (phase === "choosing") return banner("wait", h("h3", null, name, " is picking a word…"));
  if (givesUpAt === null) return null;
  const start = isDrawer ? "Start drawing here!" : ["Waiting for ", name, " to start…"];
  const why = drawing.length === 0 ? start : "Waiting for someone to come back…";
  const clock = countdown({ now: client.matchTime, endsAt: givesUpAt, bar: false });
  return h("p.chip.note", null, h("span", null, why), clock);
}

/** @param {View} view @param {Client} client */
function choices({ choices }, client) {
  const choice = (/** @type {string} */ word, /** @type {number} */ index) => {
    const onclick = () => {
      client.send({ type: "choose", index });
      // A double tap must not leave a dot on the paper.
      guardTaps();
    };
    return h("button.primary.rise", { style: { "--i": index }, onclick }, h("bdi", null, word));
  };
  return h(".offer.stack", null, h("h3", null, "Pick a word to draw"), choices.map(choice));
}

/** It keeps to the foot of the paper, so that the drawing can be admired. @param {View} view */
function reveal({ word, players, drawer }) {
  const guessers = players.filter(({ hasLeft }, seat) => seat !== drawer && !hasLeft);
  const right = guessers.filter(({ hasGuessed }) => hasGuessed).length;
  const who = right === 0 ? "Nobody" : right === guessers.length ? "Everyone" : right;
  return h(
    ".card.pop.reveal",
    { role: "status" },
    h("span.display", null, "It was ", h("q", null, h("bdi", null, word))),
    h("span.muted", null, `${who} got it`),
  );
}

/** Highest first. @param {View} view @param {number | null} ownSeat */
export function scores({ players, drawer }, ownSeat) {
  const rows = players
    .map((player, seat) => ({ ...player, seat }))
    .filter(({ hasLeft }) => !hasLeft)
    .sort((one, other) => other.score - one.score)
    .map(({ seat, name, score, gained, hasGuessed }) =>
      h(
        "li",
        { key: seat, class: [seat === ownSeat && "own", hasGuessed && "right"] },
        seatTag(seat, name),
        seat === drawer && icon("pencil"),
        gained > 0 && h("small.pop", { key: gained }, `+${gained}`),
        h("b", null, score),
      ),
    );
  return h(
    "ol.scores.plain",
    { "aria-label": "Scores", tabindex: 0, class: rows.length > ROOMY && "crowded" },
    rows,
  );
}
