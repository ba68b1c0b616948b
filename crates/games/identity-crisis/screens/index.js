/** @import { Event, Input, View } from "../../types/generated/identity-crisis.js" */
/** @import { Mount } from "../../types/screen.js" */
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { announce, toast } from "../../ui/notify.js";
import { show } from "../../ui/show.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { askerOf, signed, table } from "./cards.js";
import { Controls } from "./controls.js";
import { answerName, clues, history } from "./questions.js";
import { reveal, revealStep } from "./reveal.js";
import { spotlight } from "./spotlight.js";

export { epilogue } from "./reveal.js";

loadStyle(new URL("style.css", import.meta.url));

/** @type {Mount<View, Input, Event>} */
export const mount = (element, client) => {
  const screen = show(element, client, revealStep, draw);
  const controls = new Controls(client.send, screen.redraw);
  const { seat: me, big } = client;
  /** @type {View["players"]} */
  let players = [];

  /** @param {View} view @param {number} step */
  function draw(view, step) {
    if (view.phase === "RESULTS") return reveal(view, me, step);
    const asker = askerOf(view);
    const subject = me ?? asker;
    const isDealing = view.phase === "ASSIGNMENT_REVEAL";
    const ticks = !isDealing && (big || hasTask(view));
    return h(
      "section.play",
      { class: [asker === null ? "whole-table" : "in-turn", isDealing && "dealing"] },
      h(
        ".clock",
        null,
        h("span.chip", null, progress(view)),
        view.phase !== "VOTE_RESULTS" &&
          countdown({
            now: client.matchTime,
            endsAt: view.endsAt,
            total: view.phaseDuration,
            ticks,
          }),
      ),
      controls.earlyGuessForm(view),
      spotlight(view, client, controls),
      controls.earlyGuessButton(view),
      subject !== null && !isDealing && clues(view, subject, me),
      table(view, me),
      !big && history(view),
    );
  }

  client.onEvent((event) => {
    switch (event.type) {
      case "IC_TURN_START_SELF":
        play("go");
        return announce("Your turn: ask a yes-or-no question.");
      case "IC_QUESTION_ASKED":
        play("join");
        return announce(`${players[event.askerSeat]?.name} asks: ${event.question}`);
      case "IC_VOTE_RECEIVED":
      case "IC_FINAL_GUESS_RECEIVED":
        return play("pop");
      case "IC_VOTE_RESULTS":
        play(
          event.majorityAnswer === "yes" ? "good" : event.majorityAnswer === "no" ? "bad" : "tap",
        );
        return announce(`The room says: ${answerName(event.majorityAnswer)}`);
      case "IC_EARLY_GUESS_RESULT": {
        const who = event.seat === me ? "You" : players[event.seat]?.name;
        play(event.correct ? "win" : "bad");
        return event.correct
          ? toast(`${who} got it: ${event.identity}! +${event.points}`, "good")
          : toast(`${who} guessed wrong: ${signed(event.points)}`, "bad");
      }
      case "IC_FINAL_GUESS_PHASE":
        play("go");
        return announce("Time for the final guesses.");
      case "IC_RESULTS":
        return play("reveal");
    }
  });

  return {
    update(view) {
      players = view.players;
      controls.follow(view, me);
      screen.update(view);
    },
    destroy() {
      controls.destroy();
      screen.destroy();
    },
  };
};

/** @param {View} view */
const hasTask = (view) =>
  (view.phase === "ASK" && view.isMyTurn) ||
  (view.phase === "VOTE" && view.canVote) ||
  (view.phase === "FINAL_GUESS" && view.canGuess);

/** @param {View} view */
function progress({ phase, turn, totalTurns }) {
  if (phase === "ASSIGNMENT_REVEAL") return "Get ready";
  return phase === "FINAL_GUESS" ? "Final guess" : `Turn ${turn} of ${totalTurns}`;
}
