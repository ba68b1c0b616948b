import { countdown } from "../../ui/countdown.js";
import { h, render } from "../../ui/dom.js";
import { seatBadge, seatTag } from "../../ui/seats.js";
import { loadStyle } from "../../ui/style.js";

/**
 * @typedef {{ name: string, score: number, hasPicked: boolean, pick: number | null }} Player
 * @typedef {{ phase: "Picking" | "Reveal", endsAt: number, round: number, rounds: number,
 *   highest: number, players: Player[], winner: number | null }} View
 */

loadStyle(new URL("style.css", import.meta.url));

/** @type {import("../../types/screen.js").Mount<View, { pick: number }>} */
export const mount = (element, client) => {
  /** @param {View} view @param {number} number */
  function tile({ phase, players, winner }, number) {
    const pickers = [...players.keys()].filter((seat) => players[seat].pick === number);
    const mayPick = phase === "Picking" && client.seat !== null && !players[client.seat].hasPicked;
    const props = {
      class: [pickers.length > 1 && "bad", winner !== null && pickers.includes(winner) && "good"],
      disabled: !mayPick,
      onclick: () => client.send({ pick: number }),
    };
    return h("button.number", props, number, h("span", null, pickers.map(seatBadge)));
  }

  /** @param {View} view */
  function headline({ phase, players, winner }) {
    if (phase === "Reveal") {
      if (winner === null) return "Nobody was alone";
      return `${players[winner].name} scores ${players[winner].pick}!`;
    }
    const isWaiting = client.seat !== null && players[client.seat].hasPicked;
    return isWaiting ? "Waiting for the others…" : "Go low, but go alone";
  }

  /** @param {Player} player @param {number} seat */
  const score = ({ name, score, hasPicked }, seat) =>
    h("li.chip", { class: hasPicked && "picked" }, seatTag(seat, name), h("b", null, score));

  return {
    update(view) {
      const numbers = Array.from({ length: view.highest }, (_, index) => tile(view, index + 1));
      render(
        element,
        countdown({ now: client.matchTime, endsAt: view.endsAt }),
        h("p.muted", null, `Round ${view.round} of ${view.rounds}`),
        h("h1", { "aria-live": "polite" }, headline(view)),
        h(".numbers", null, numbers),
        h("ul.row.plain", null, view.players.map(score)),
      );
    },
    destroy() {},
  };
};
