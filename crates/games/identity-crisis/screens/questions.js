/** @import { Ballot, PastQuestion, Tally, View, Vote } from "../../types/generated/identity-crisis.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatTag } from "../../ui/seats.js";

const ANSWERS = /** @type {const} */ ({
  yes: { name: "Yes", mark: "check" },
  no: { name: "No", mark: "close" },
  maybe: { name: "Maybe", mark: "minus" },
});

/** @param {Vote | null} vote */
export const answerName = (vote) => (vote ? ANSWERS[vote].name : "No answer");

/** @param {Vote | null} vote */
export const answerMark = (vote) => vote && icon(ANSWERS[vote].mark);

/** @param {Vote | null} vote */
export const answerChip = (vote) =>
  h(
    "span.chip",
    { class: vote && `answer ${vote}` },
    answerMark(vote),
    h("span", null, answerName(vote)),
  );

/** A question in a speech bubble. @param {string} text */
export const bubble = (text) =>
  h("h2.bubble.pop", { key: "bubble", class: text.length > 48 && "wordy" }, h("bdi", null, text));

/** The votes as one stacked bar. @param {Tally} votes */
export function tally(votes) {
  const cast = /** @type {Vote[]} */ (Object.keys(ANSWERS)).filter((vote) => votes[vote] > 0);
  const part = (/** @type {Vote} */ vote) =>
    h(`li.answer.${vote}`, { style: { "flex-grow": votes[vote] } }, `${votes[vote]} ${vote}`);
  return cast.length > 0 && h("ul.tally.plain", { "aria-label": "Votes" }, cast.map(part));
}

/** Who voted what, which only a named spectator is told. @param {View} view @param {Ballot[] | null} cast */
export function ballots(view, cast) {
  const line = (/** @type {Ballot} */ { seat, vote }) =>
    h("li", null, seatTag(seat, view.players[seat].name), answerChip(vote));
  return cast && h("ul.ballots.plain", null, cast.map(line));
}

/** @param {PastQuestion} past */
const clue = ({ question, majorityAnswer }) => [
  h("bdi.grow", null, question),
  answerChip(majorityAnswer),
];

/** What a player has learnt so far. @param {View} view @param {number} seat */
export function clueList(view, seat) {
  const own = view.questionHistory.filter(({ askerSeat }) => askerSeat === seat);
  const lines = own.map((past) => h("li.pop", null, clue(past)));
  return lines.length > 0 ? h("ul.clue-list.plain", { key: seat }, lines) : null;
}

/** @param {View} view @param {number} seat @param {number | null} me */
export function clues(view, seat, me) {
  const list = clueList(view, seat);
  const title = seat === me ? "Your clues" : [h("bdi", null, view.players[seat].name), "’s clues"];
  return h(
    ".clues.panel",
    { class: !list && "empty" },
    h("h3", null, title),
    list ?? h("p.muted", null, "None yet"),
  );
}

/** Every question so far, newest first. @param {View} view */
export function history(view) {
  const lines = view.questionHistory.map((past) =>
    h(
      "li",
      { key: past.roundNumber },
      seatTag(past.askerSeat, past.askerName),
      clue(past),
      ballots(view, past.ballots),
    ),
  );
  return (
    lines.length > 0 &&
    h(
      "details.asked.panel",
      null,
      h("summary", null, `All questions (${lines.length})`),
      h("ol.clue-list.plain", null, lines.reverse()),
    )
  );
}
