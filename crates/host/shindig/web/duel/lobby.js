// Signed in, with no seat.

/** @import { Show } from "./types.js" */
import { h, render } from "../ui/dom.js";
import { boardPanel, pastRounds, watchBoard } from "./board.js";
import { call } from "./call.js";
import { errorLine, hero, operatorLine, rules, secretField, topBar } from "./frame.js";

/** After these the lobby is the wrong place to be. */
const ELSEWHERE = ["ALREADY_SEATED", "NOT_SIGNED_IN", "SESSION_EXPIRED", "ACCOUNT_REVOKED"];

/** @param {string} label @returns {Show} */
export const showLobby = (label) => (page) => {
  const { app, about } = page;
  // Every try sends the same one, so that a lost answer cannot make a second room.
  const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Record<string, string>} */
  let errors = {};
  let isBusy = false;
  const board = watchBoard(draw);

  /** @param {string} path @param {object} [body] @param {string} [method] */
  async function ask(path, body, method) {
    if (isBusy) return;
    isBusy = true;
    errors = {};
    draw();
    try {
      await call(path, body, method);
      page.refresh();
    } catch (/** @type {any} */ { code, message }) {
      if (ELSEWHERE.includes(code)) return page.refresh();
      isBusy = false;
      errors = { [path]: message };
      draw();
    }
  }

  function starter() {
    const onclick = () => ask("rooms", { requestId });
    return h(
      "section.card.stack",
      null,
      h("h2", null, "Challenge someone"),
      h("p.grow", null, "You get an invitation to send to one other player."),
      errorLine(errors.rooms),
      h("button.primary.large", { onclick, "aria-disabled": isBusy }, "Start a duel"),
    );
  }

  function joiner() {
    const onsubmit = (/** @type {any} */ event) => {
      event.preventDefault();
      ask("seats", { invitation: event.target.elements.invitation.value });
    };
    const hints = {
      placeholder: "XXXX-XXXX-XXXX",
      autocomplete: "off",
      autocapitalize: "characters",
    };
    return h(
      "form.card.stack",
      { onsubmit, method: "post" },
      h("h2", null, "Been challenged?"),
      secretField("invitation", "Invitation", hints),
      errorLine(errors.seats),
      h("button.good.large", { "aria-disabled": isBusy }, "Join"),
    );
  }

  function draw() {
    const signOut = () => ask("session", undefined, "DELETE");
    render(
      app,
      topBar(h("button.quiet.small", { onclick: signOut }, "Sign out")),
      h(
        "main.page.stack",
        { tabindex: -1 },
        errorLine(errors.session),
        hero(about),
        h("p.large", null, "You race as ", h("b.own-label", null, label)),
        h(".duel-columns", null, starter(), joiner()),
        h(".duel-columns", null, boardPanel(board.state, label), pastRounds(board.state, label)),
        rules(about),
        operatorLine(about),
      ),
    );
  }

  app.dataset.screen = "lobby";
  draw();
  board.load();
  return board.stop;
};
