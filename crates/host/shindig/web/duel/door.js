// What someone sees who is not in the lobby or a room: yet, or any more.

/** @import { Rejection } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Page, Show } from "./types.js" */
import { h, render } from "../ui/dom.js";
import { call } from "./call.js";
import { errorLine, hero, operatorLine, secretField, topBar } from "./frame.js";

/** Each way out, with its title and the words on its button. @type {Record<string, string[]>} */
const EXITS = {
  REPLACED: ["Playing somewhere else", "Play here instead"],
  ACCOUNT_REVOKED: ["Your access has ended", "Use another key"],
  NOT_A_MEMBER: ["This duel is private", "Back to the lobby"],
  DUEL_FULL: ["Both seats are taken", "Back to the lobby"],
  STALE_CLIENT: ["This page is out of date", "Reload"],
  UNAVAILABLE: ["The server is busy", "Try again"],
};

/** @param {Rejection} why @returns {Show} */
export const showRefusal = (why) => (page) => {
  if (why.code === "NO_ACCOUNTS") drawDoor(page, "first-run", firstRun(page));
  else if (why.code === "NOT_SIGNED_IN") signIn(page);
  else if (["SESSION_EXPIRED", "SIGNED_OUT"].includes(why.code)) signIn(page, why.message);
  else drawDoor(page, "exit", exit(page, why));
  return undefined;
};

/** @param {Page} page @param {string} screen @param {Child} card */
export function drawDoor({ app, about }, screen, card) {
  app.dataset.screen = screen;
  const parts = [about && hero(about), card, operatorLine(about)];
  render(app, topBar(), h("main.page.stack.duel-door", { tabindex: -1 }, parts));
}

/** @param {Page} page */
function firstRun({ refresh }) {
  return h(
    ".card.stack.pop",
    null,
    h("h2", null, "Nobody has an account yet"),
    h("p", null, "Duels are by invitation. If you run this server, issue each player a key:"),
    h("code", null, "shindig admin duel issue"),
    h("p.small.muted", null, "Give it the server's own --database, if it has one."),
    h("button.primary", { onclick: refresh }, "I have a key"),
  );
}

/** @param {Page} page @param {string} [error] */
function signIn(page, error) {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    const key = event.target.elements.key.value;
    call("session", { key }).then(page.refresh, ({ message }) => signIn(page, message));
  };
  const form = h(
    "form.card.stack.pop",
    { onsubmit, method: "post" },
    h("h2", null, "Sign in"),
    secretField("key", "Your key", { type: "password", autocomplete: "current-password" }),
    errorLine(error),
    h("button.primary.large", null, "Sign in"),
    h("p.small.muted", null, "Only the operator gives out keys."),
  );
  drawDoor(page, "sign-in", form);
}

/** @param {Page} page @param {Rejection} why */
function exit(page, { code, message }) {
  const [title, action] = EXITS[code] ?? [
    code ? "That did not work" : "No connection",
    "Try again",
  ];
  const onclick = () => {
    if (code === "STALE_CLIENT") location.reload();
    else if (code === "ACCOUNT_REVOKED") signIn(page);
    else page.refresh();
  };
  return h(
    ".card.stack.pop",
    { role: "alert" },
    h("h2", null, title),
    h("p", null, message),
    h("button.primary", { onclick }, action),
  );
}
