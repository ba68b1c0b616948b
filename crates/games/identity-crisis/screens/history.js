// A finished match: who was who, their guesses, and every question with its votes.

/** @import { Deed, Story } from "../../history/types.js" */
/** @import { GameLog } from "../../types/generated/protocol.js" */
import { chapters, deeds, entries, moments, quoted, section, who } from "../../history/story.js";
import { h } from "../../ui/dom.js";
import { answerMark, answerName } from "./questions.js";

const TONES = /** @type {const} */ ({ yes: "good", no: "bad", maybe: "bonus" });

/** @type {Story} */
export function story(log) {
  const cards = log.initialState.identityAssignments.map((/** @type {Deed} */ card) =>
    player(log, card.seat, card.assignedIdentity),
  );
  const lines = [
    ...chapters(log, "question_asked").map((run) => ({ at: run[0].at, what: question(log, run) })),
    ...deeds(log, "early_guess").map((deed) => ({
      at: deed.at,
      what: [who(log, deed.seat), " ", guess("guessed early:", deed)],
    })),
  ].sort((one, other) => one.at - other.at);
  return [
    section("Who was who", entries(cards)),
    section("The questions", moments(lines) ?? h("p.muted", null, "Nobody asked one.")),
  ];
}

/** @param {GameLog} log @param {number} seat @param {string} identity */
function player(log, seat, identity) {
  const [early, final, reveal] = ["early_guess", "final_guess", "identity_reveal"].map((type) =>
    deeds(log, type).find((deed) => deed.seat === seat),
  );
  const agreed = reveal?.votesWithMajority;
  const cast = reveal?.votesCast;
  return [
    h("p", null, who(log, seat), " was ", h("b", null, h("bdi", null, identity))),
    early && h("p.small", null, guess("Early guess:", early)),
    final && h("p.small", null, guess("Final guess:", final)),
    !early && !final && h("p.small.muted", null, "Made no guess"),
    cast > 0 && h("p.small.muted", null, `Voted with the room ${agreed} of ${cast} times`),
  ];
}

/** @param {string} lead @param {Deed} deed */
const guess = (lead, { guess, correct }) => [
  `${lead} `,
  quoted(guess),
  " ",
  h("span.chip", { class: correct ? "good" : "bad" }, correct ? "Right" : "Wrong"),
];

/** @param {GameLog} log @param {Deed[]} run */
function question(log, [{ askerSeat, questionText }, ...rest]) {
  const result = rest.find(({ type }) => type === "vote_result");
  const chip = (/** @type {keyof typeof TONES} */ vote) => {
    const won = vote === result?.majorityAnswer;
    const text = `${answerName(vote)} ${result?.[vote]}`;
    return h("span.chip", { class: won && TONES[vote] }, won && answerMark(vote), text);
  };
  return [
    h("p", null, who(log, askerSeat), " ", quoted(questionText)),
    result
      ? h("p.row", null, chip("yes"), chip("no"), chip("maybe"))
      : h("p.small.muted", null, "The vote was not finished."),
  ];
}
