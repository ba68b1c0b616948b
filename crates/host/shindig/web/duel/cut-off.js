// What a player is shown who loses the connection in a round, while the server cannot tell them.

/** @import { DuelView, DuelYou } from "../types/generated/protocol.js" */
import { Client } from "../client/client.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";

/** The server gives up a silent connection about this long after the last frame that got through. */
const NOTICED_AFTER_MS = 4000;

/**
 * A client whose match time stands still while the round waits for it. It dispatches `overdue` when
 * that wait has run out.
 * @extends {Client<DuelView, DuelYou>}
 */
export class DuelClient extends Client {
  /** In match time, as near as the page can tell. @type {{ since: number, until: number } | null} */
  #pause = null;
  #timer = 0;

  /** @param {ConstructorParameters<typeof Client>[0]} options */
  constructor(options) {
    super(options);
    this.addEventListener("change", () => this.#follow());
  }

  get isCutOff() {
    return this.room?.phase === "PLAYING" && this.status !== "playing" && !this.reason;
  }

  /** The time left to come back in, if the game gives any. */
  get timeToReturn() {
    return this.#pause && { now: () => super.matchTime(), endsAt: this.#pause.until };
  }

  /** @override */
  matchTime() {
    return this.#pause?.since ?? super.matchTime();
  }

  #follow() {
    // A game that waits for a player who drops says in its view for how long.
    const length = this.view?.pauseMs;
    if (!this.isCutOff || !length) {
      this.#pause = null;
      clearTimeout(this.#timer);
    } else if (!this.#pause) {
      const now = super.matchTime();
      const heardAt = this.view?.phase === "ACTIVE" ? this.frames.newest?.at : undefined;
      const since = Math.min(now, (heardAt ?? now) + NOTICED_AFTER_MS);
      this.#pause = { since, until: since + length };
      const overdue = () => this.dispatchEvent(new Event("overdue"));
      this.#timer = setTimeout(overdue, since + length - now + 100);
    }
  }
}

/** @param {DuelClient} client */
export function cutOffCard(client) {
  const title = h("h2", null, "You are cut off");
  return h(".cut-off", null, h(".card.stack", { role: "alert" }, title, outlook(client)));
}

/** @param {DuelClient} client */
function outlook({ timeToReturn, view, you }) {
  if (!timeToReturn) return h("p", null, "The page keeps trying to reach the server.");
  const later = "You will see the result once you are back.";
  if (view?.players[you?.seat ?? 0].hasPaused) {
    return h("p", null, `You have had your one pause, and a second drop ends the round. ${later}`);
  }
  if (timeToReturn.now() >= timeToReturn.endsAt) {
    return h("p", null, `The pause has run out. ${later}`);
  }
  return [
    h("p", null, "The round waits for you."),
    h("p.huge", null, countdown({ ...timeToReturn, bar: false })),
    h("p.small", null, "seconds to come back, or it ends with no score."),
  ];
}
