/** @import { View } from "../../types/generated/identity-crisis.js" */
/** @import { GameClient } from "../../types/screen.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Controls } from "./controls.js" */
import { h } from "../../ui/dom.js";
import { seatBadge } from "../../ui/seats.js";
import { cardOf, hints, nameTag } from "./cards.js";
import { answerChip, answerMark, answerName, ballots, bubble, tally } from "./questions.js";

/** @template {View["phase"]} Phase @typedef {Extract<View, { phase: Phase }>} In */
/** @typedef {Pick<GameClient, "seat" | "big" | "isBot">} Viewer */

/** What is happening now, and what to do about it. @param {View} view @param {Viewer} viewer @param {Controls} controls */
export function spotlight(view, viewer, controls) {
  const content = () => {
    switch (view.phase) {
      case "ASK":
        return view.isMyTurn
          ? controls.ask(view, onlyBotsVote(view, viewer))
          : asking(view, viewer);
      case "VOTE":
        return voting(view, viewer, controls);
      case "VOTE_RESULTS":
        return answered(view, viewer);
      case "FINAL_GUESS":
        return view.canGuess ? controls.finalGuess() : guessing(view, viewer);
      default:
        return dealing(view, viewer);
    }
  };
  return h(
    ".spotlight",
    { key: `${view.phase} ${view.turn}`, class: view.phase.startsWith("VOTE") && "question" },
    content(),
  );
}

/** @param {In<"ASK">} view @param {Viewer} viewer */
function onlyBotsVote({ players, askerSeat }, { isBot }) {
  const voters = players.filter(({ seat, connected }) => connected && seat !== askerSeat);
  return voters.length > 0 && voters.every(({ seat }) => isBot?.(seat));
}

/** @param {Child} title @param {Child} [detail] */
const headline = (title, detail) => [
  h("h2.rise", null, title),
  detail && h("p.muted", null, detail),
];

/** The asker's card with its hints, or just their face if it is hidden. @param {View} view @param {number} seat @param {Viewer} viewer */
function asker(view, seat, { seat: me }) {
  const card = cardOf(view, seat);
  const player = view.players[seat];
  if (card) return nameTag(player, card, me, hints(card));
  const name = h("bdi", null, seat === me ? "You" : player.name);
  return h("p.speaker", null, h("span.bob", null, seatBadge(seat)), name);
}

/** @param {View} view @param {Viewer} viewer */
function dealing(view, { seat, big }) {
  if (big)
    return headline(
      "Everyone is somebody famous",
      "See who on your phone. Don’t say the names aloud!",
    );
  if (seat !== null) return headline("Who are you?", "Only you can’t see. Keep theirs secret!");
  return view.otherPlayersIdentities.length > 0
    ? headline("You can see every card", "Keep them secret!")
    : headline("Everyone is somebody famous", "The cards turn over at the end.");
}

/** @param {In<"ASK">} view @param {Viewer} viewer */
function asking(view, viewer) {
  const detail = viewer.big
    ? "Ask a yes-or-no question on your phone."
    : viewer.seat !== null && "Get ready to answer.";
  const title = cardOf(view, view.askerSeat)
    ? [h("bdi", null, view.askerName), " is thinking…"]
    : "is thinking of a question…";
  return [asker(view, view.askerSeat, viewer), headline(title, detail)];
}

/** @param {In<"VOTE">} view @param {Viewer} viewer @param {Controls} controls */
function voting(view, viewer, controls) {
  const { askerSeat, text } = view.currentQuestion;
  const lead = () => {
    if (view.myVote) return ["You said ", answerChip(view.myVote)];
    if (viewer.big) return "Answer on your phone!";
    return viewer.seat === null || viewer.seat === askerSeat
      ? "The room is voting…"
      : "You skipped.";
  };
  const count = h("span.muted", null, `${view.votesReceived} of ${view.totalVoters} voted`);
  return [
    asker(view, askerSeat, viewer),
    bubble(text),
    view.canVote ? controls.vote() : h("p.pending", null, h("strong", null, lead()), count),
    ballots(view, view.ballots),
  ];
}

/** @param {In<"VOTE_RESULTS">} view @param {Viewer} viewer */
function answered(view, viewer) {
  const answer = view.majorityAnswer;
  return [
    h(
      "p.speaker.brief",
      null,
      seatBadge(view.askerSeat),
      h("bdi", null, view.askerSeat === viewer.seat ? "You" : view.askerName),
    ),
    bubble(view.question),
    h("p.stamp", { class: answer && `answer ${answer}` }, answerMark(answer), answerName(answer)),
    tally(view.votes),
    ballots(view, view.ballots),
  ];
}

/** @param {In<"FINAL_GUESS">} view @param {Viewer} viewer */
function guessing(view, { seat, big }) {
  const count = `${view.guessesReceived} of ${view.totalGuessers} guessed`;
  if (big) return headline("Who are you? Guess on your phone!", count);
  if (seat === null) return headline("The final guesses are coming in…", count);
  return headline(view.hasSubmittedGuess ? "Your guess is in!" : "You solved yours!", count);
}
