/** @import { Listing } from "../types/generated/protocol.js" */
/** @import { Visit } from "./types.js" */
import { api } from "../ui/api.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { logo } from "../ui/logo.js";
import { toast } from "../ui/notify.js";
import { characterBadge } from "../ui/seats.js";
import { gameTile } from "./catalogue.js";
import { nameField, readName } from "./name.js";

const CROWD = [8, 2, 1, 4, 7, 3, 5];
const OTHER_PAGES = {
  history: "History",
  leaderboards: "Leaderboards",
  duel: "Duel",
  "flappy-buffalo": "Flappy Buffalo",
  board: "Shared board",
};

/**
 * @param {HTMLElement} app
 * @param {Listing[]} games
 * @param {(visit: Visit) => void} go
 * @returns {() => void} what to call on leaving
 */
export function showHome(app, games, go) {
  let isBusy = false;
  let hasLeft = false;
  const codeField = () => /** @type {HTMLInputElement} */ (app.querySelector("[name=code]"));
  // A whole link may be pasted in.
  const typedCode = () =>
    codeField()
      .value.replace(/.*#/, "")
      .replace(/\/.*|[\s-]/g, "")
      .toUpperCase();

  /** @param {Omit<Visit, "code">} visit */
  async function create(visit) {
    if (isBusy) return;
    isBusy = true;
    try {
      const { code } = await api("api/rooms", { method: "POST" });
      if (!hasLeft) go({ code, ...visit });
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
    }
    isBusy = false;
  }

  /** @param {string} [tryOut] */
  const host = (tryOut) => create({ role: "player", name: readName(app), tryOut });
  const showScreen = () =>
    typedCode() ? go({ code: typedCode(), role: "screen" }) : create({ role: "screen" });
  const join = (/** @type {Event} */ event) => {
    event.preventDefault();
    go({ code: typedCode(), role: "player", name: readName(app) });
  };

  const code = h("input.code", {
    name: "code",
    required: true,
    placeholder: "ABC234",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const entrance = h(
    "form.entrance.card.stack",
    { onsubmit: join },
    nameField(),
    h(".join", null, h("label.field", null, "Room code", code), h("button.good", null, "Join")),
    h("p.or", null, "or"),
    h("button.primary.large", { type: "button", onclick: () => host() }, "Host a party"),
    h("button.quiet", { type: "button", onclick: showScreen }, icon("screen"), "Be the big screen"),
  );
  const tiles = games
    .filter((game) => game.hasBot)
    .map((game) => gameTile(games, game, { onclick: () => host(game.id), "data-try": game.id }));
  const offered = app.dataset.pages?.split(" ");
  const links = Object.entries(OTHER_PAGES)
    .filter(([href]) => offered?.includes(href))
    .map(([href, title]) => h("a", { href }, title));

  render(
    app,
    h(
      ".home",
      null,
      h(
        "main",
        null,
        h(
          ".hero",
          null,
          h("h1", null, logo()),
          h("p.display", null, "Party games for a room full of phones"),
          crowd(),
        ),
        entrance,
        tiles.length > 0 &&
          h(
            "section.try.stack",
            null,
            h("h2", null, "Play now, with bots"),
            h(".tiles", null, tiles),
          ),
      ),
      h("footer.row", null, links),
    ),
  );
  return () => {
    hasLeft = true;
  };
}

/** A row of characters, dancing. */
export function crowd() {
  const dancers = CROWD.map((character, i) =>
    h("span.bob", { style: { "--i": i } }, characterBadge(character)),
  );
  return h(".crowd", null, dancers);
}
