/** @import { LiveRanking, Sorting, View } from "../../types/generated/ranking-file.js" */
/** @import { GameClient } from "../../types/screen.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Sorter } from "./sorter.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatTag } from "../../ui/seats.js";
import { callToAct } from "../../ui/show.js";
import { orderOf } from "./draft.js";

/** The round on a player's phone. @param {View & Sorting} view @param {Draft} draft @param {Sorter} sorter */
export function ownRanking(view, draft, sorter) {
  const help = () => {
    if (draft.isLocking) return "Sending your order…";
    if (!draft.isOpen) return isEveryoneIn(view) ? "Everyone is in!" : "Waiting for the others…";
    if (view.phase === "LOCK_IN") return h("strong.hurry.shake", null, "Last chance!");
    if (sorter.isSwapping) return "Now tap the one to swap it with.";
    return ["Drag into order, or tap two to swap.", h("span.keys", null, " Keys: ↑ ↓")];
  };
  const done = draft.isLocking ? "Locking…" : "Locked in";
  const lock = { "aria-disabled": !draft.isOpen, onclick: () => draft.lock() };
  return [
    h("p.help", { id: "sorter-help", tabindex: -1, ref: callToAct }, help()),
    sorter.draw(view.category.items),
    h(
      ".lock-bar",
      null,
      h("button.primary", lock, icon("lock"), draft.isOpen ? "Lock in" : done),
      lockCount(view),
    ),
  ];
}

/** The round for anyone who is not ranking. @param {View & Sorting} view @param {GameClient<any, any>} client */
export function watchedRanking(view, { big, seat }) {
  const help = () => {
    if (seat !== null) return whenTheyPlay(view);
    if (view.phase === "LOCK_IN") return isEveryoneIn(view) ? "Everyone is in!" : "Last chance!";
    return big ? "Put these in order on your phone." : "The players are putting these in order.";
  };
  const { items } = view.category;
  const lock = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const isIn = index < view.submittedCount;
    return h("span", { key: `${index} ${isIn}`, class: isIn && "in pop" }, isIn && icon("lock"));
  };
  const sticker = (/** @type {string} */ item, /** @type {number} */ index) =>
    h("li.card.pop", { style: { "--i": index } }, h("bdi", null, item));
  return [
    h("p.help", null, help()),
    view.allRankings
      ? h(
          "ul.live.plain",
          { tabindex: 0, "aria-label": "Everyone's order" },
          view.allRankings.map((player) => liveOrder(player, items)),
        )
      : h("ul.stickers.plain", { tabindex: 0, "aria-label": "Items" }, items.map(sticker)),
    h(
      ".locks",
      null,
      h(".pips", { "aria-hidden": true }, Array.from({ length: view.totalPlayers }, lock)),
      lockCount(view),
    ),
  ];
}

/** For one who was not dealt into this round. @param {View} view */
export const whenTheyPlay = ({ round, totalRounds }) =>
  round < totalRounds
    ? "You play from the next round."
    : "This is the last round, so you can only watch.";

/** @param {Sorting} sorting */
const isEveryoneIn = ({ submittedCount, totalPlayers }) => submittedCount === totalPlayers;

/** @param {Sorting} sorting */
const lockCount = ({ submittedCount, totalPlayers }) =>
  h("p.count", null, `${submittedCount} of ${totalPlayers} locked in`);

/** @param {LiveRanking} player @param {string[]} items */
function liveOrder({ seat, name, ranking, hasSubmitted }, items) {
  const rows = orderOf(ranking).map((item) => h("li", null, h("bdi", null, items[item])));
  return h(
    "li.card",
    { key: seat },
    seatTag(seat, name),
    h("ol", null, rows),
    hasSubmitted && h("span.chip", null, icon("lock"), "Locked in"),
  );
}
