// What the reader is called on the leaderboards, and their way to change that.

/** @import { OwnName } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notify.js";

/**
 * @param {OwnName} own
 * @param {Child} place where they stand on the board on show
 * @param {() => void} changed
 */
export function ownName({ shown, nickname, latest }, place, changed) {
  const choose = (/** @type {string} */ name) => async () => {
    const path = `api/leaderboard/name?${new URLSearchParams({ shown: name })}`;
    await api(path, { method: "PUT" }).catch((error) => toast(error.message, "bad"));
    changed();
  };
  // Two buttons, since a double tap on one that changed its meaning would publish a name.
  const show = { onclick: choose(latest), disabled: shown === latest };
  const hide = { onclick: choose(""), disabled: shown === null };
  return h(
    "section.own-name.panel.stack",
    { "aria-label": "Your name" },
    h(
      "p",
      { role: "status" },
      "Others see you as ",
      h("b", null, h("bdi", null, shown ?? nickname)),
      ". ",
      place,
    ),
    h(".row", null, h("button", show, "Show my name"), h("button", hide, "Hide it")),
    shown !== latest &&
      h(
        "p.small.muted",
        null,
        "Anyone who opens this page would then see ",
        h("q", null, h("bdi", null, latest)),
        ".",
      ),
  );
}
