// For someone whose room closed while they were away. Storage still knows how their round ended.

/** @import { Child } from "../ui/dom.js" */
/** @import { Show } from "./types.js" */
import { h } from "../ui/dom.js";
import { call } from "./call.js";
import { drawDoor } from "./door.js";
import { errorLine } from "./frame.js";
import { resultCard } from "./result.js";

/** @param {string | undefined} round the last that they saw begin @param {string} label @returns {Show} */
export const showClosed = (round, label) => (page) => {
  let hasLeft = false;

  /** @param {Child} outcome */
  function draw(outcome) {
    if (hasLeft) return;
    const card = h(
      ".card.stack",
      { role: "alert" },
      h("h2", null, "The duel is over"),
      h("p", null, "Its room closed while you were away."),
      h("button.primary", { onclick: page.refresh }, "Back to the lobby"),
    );
    drawDoor(page, "exit", [outcome, card]);
  }

  /** @param {{ code?: string, message: string }} why */
  function failure({ code, message }) {
    const none = "No result is stored for your last round, so it has no confirmed score.";
    const again = h("button", { onclick: lookUp }, "Look again");
    return h(".card.stack", null, errorLine(code === "NOT_FOUND" ? none : message), again);
  }

  function lookUp() {
    draw(h("p.muted", { role: "status" }, "Looking for your last round…"));
    call(`results/${round}`)
      .then((result) => resultCard(result, label, page.about.game), failure)
      .then(draw);
  }

  if (round) lookUp();
  else draw(null);
  return () => {
    hasLeft = true;
  };
};
