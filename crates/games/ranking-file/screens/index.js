/** @import { Event, Input, View } from "../../types/generated/ranking-file.js" */
/** @import { Mount } from "../../types/screen.js" */
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/notify.js";
import { show } from "../../ui/show.js";
import { play } from "../../ui/sound.js";
import { loadStyle } from "../../ui/style.js";
import { Draft } from "./draft.js";
import { resultsStep, roundResults } from "./results.js";
import { ownRanking, watchedRanking, whenTheyPlay } from "./round.js";
import { standings } from "./scores.js";
import { Sorter } from "./sorter.js";

/** How many letters of items fill the big screen, and how many an item's margins are worth. */
const [FULL_SIZE_LETTERS, ITEM_MARGIN] = [84, 4];

loadStyle(new URL("style.css", import.meta.url));

/** @type {Mount<View, Input, Event>} */
export const mount = (element, client) => {
  const screen = show(element, client, resultsStep, draw);
  const draft = new Draft(client, screen.redraw);
  const sorter = new Sorter(draft, screen.redraw);

  /** @param {View} view @param {number} step */
  function draw(view, step) {
    switch (view.phase) {
      case "CATEGORY_REVEAL":
        return opening(view, client.seat !== null && view.myRanking === null);
      case "RANKING":
      case "LOCK_IN": {
        const ticks = client.big || (view.myRanking !== null && !view.hasSubmitted);
        const clock = countdown({
          now: client.matchTime,
          endsAt: view.endsAt ?? 0,
          total: view.phaseDuration,
          ticks,
        });
        return h(
          "section.round",
          { key: "ranking", class: view.myRanking && "is-own", style: fit(view) },
          h(".clock", null, h("span.chip", null, roundName(view)), clock),
          title(view),
          view.myRanking ? ownRanking(view, draft, sorter) : watchedRanking(view, client),
        );
      }
      case "RESULTS_REVEAL":
        return h(
          "section.round",
          { key: "results", style: fit(view) },
          title(view),
          roundResults(view, client, step),
        );
      default:
        return standings(view, client.seat);
    }
  }

  client.onEvent((event) => {
    if (event.type === "RF_CATEGORY_REVEAL") {
      play("go");
      announce(`${roundName(event)}: ${event.category.name}`);
    } else if (event.type === "RF_SUBMISSION_COUNT") {
      play("pop");
    } else if (event.type === "RF_ROUND_RESULTS") {
      const own = event.playerResults.find(({ seat }) => seat === client.seat);
      const order = event.consensusOrder.map(({ item }) => item).join(", ");
      announce(`The group's order: ${order}.${own ? ` You score ${own.roundScore}.` : ""}`);
    }
  });

  return {
    update(view) {
      draft.follow(view);
      if (!draft.isOpen) sorter.letGo();
      screen.update(view);
    },
    destroy() {
      draft.discard();
      screen.destroy();
    },
  };
};

/** @param {{ round: number, totalRounds: number }} progress */
const roundName = ({ round, totalRounds }) => `Round ${round} of ${totalRounds}`;

/** The big screen cannot scroll, so its type shrinks as the items need more area. @param {View} view */
function fit({ category: { items } }) {
  // Three wide items stack up as high as four do.
  const letters =
    Math.max(4, items.length) * (Math.max(...items.map(({ length }) => length)) + ITEM_MARGIN);
  return { "--items": items.length, "--fit": Math.min(1, Math.sqrt(FULL_SIZE_LETTERS / letters)) };
}

/** @param {View} view */
const title = ({ category: { emoji, name } }) =>
  h(
    "h2.topic",
    { class: name.length > 42 && "wordy" },
    h("span", { "aria-hidden": true }, emoji),
    h("bdi", null, name),
  );

/** @param {View} view @param {boolean} isLate */
function opening(view, isLate) {
  return h(
    "section.middle.opening",
    { key: `opening ${view.round}` },
    h("span.chip", null, roundName(view)),
    title(view),
    h("p.large.rise", null, isLate ? whenTheyPlay(view) : "Think like the group!"),
  );
}
