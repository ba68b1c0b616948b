/** @import { AdView, Input, Rect, View } from "../../types/generated/scroll-soul.js" */
/** @import { GameClient } from "../../types/screen.js" */
import { watchKeys } from "../../action/keys.js";
import { countdown } from "../../ui/countdown.js";
import { el, h, render } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seatTag } from "../../ui/seats.js";
import { EFFECTS } from "./hud.js";

/** @typedef {AdView & { id: string }} Ad */

/** @type {Record<string, string>} */
const BAIT = {
  flashy: "CLAIM NOW!!!",
  scary: "Don't look. Tap.",
  cringe: "Say hi ♥",
  "fake-official": "Accept all",
  alarm: "FIX NOW",
  chill: "Sink in",
  spam: "Open attachment",
  gaming: "PLAY FREE*",
};

/**
 * The viewer's pop-ups. Each button shows a key, 1 or 2, which presses it on the topmost ad. The
 * spectator sees everyone's, each with its owner's name.
 */
export class Ads {
  element = el(".ads");
  #client;
  /** @type {Ad[]} */
  #open = [];
  /** Ads whose click is on its way, so that a second is not refused. */
  #clicked = new Set();

  /** @param {GameClient<Input>} client @param {AbortSignal} signal */
  constructor(client, signal) {
    this.#client = client;
    if (client.seat === null) return;
    const press = (/** @type {string[]} */ _, /** @type {string | undefined} */ code) => {
      const ad = this.#open.at(-1);
      if (!ad || !code) return;
      const isRight = code.endsWith(String(realKey(ad)));
      this.#click(ad, isRight ? ad.realCloseButton : (ad.fakeCloseButton ?? ad.frame));
    };
    watchKeys(["Digit1", "Digit2", "Numpad1", "Numpad2"], press, signal);
  }

  /** @param {View} view */
  update({ ads, players }) {
    const { seat } = this.#client;
    this.#open = Object.entries(ads)
      .map(([id, ad]) => ({ ...ad, id }))
      .filter(({ targetSeat }) => seat === null || targetSeat === seat)
      .sort((a, b) => a.expiresAt - b.expiresAt);
    render(
      this.element,
      this.#open.map((ad) => (seat === null ? watched(ad, players) : this.#popUp(ad))),
    );
  }

  /** @param {Ad} ad */
  #popUp(ad) {
    const { id, template, frame, realCloseButton, fakeCloseButton, expiresAt } = ad;
    /** @param {string} kind @param {Rect} box @param {string} label @param {number} key */
    const button = (kind, box, label, key) =>
      h(
        `button.close.${kind}`,
        {
          type: "button",
          "aria-label": label,
          "aria-keyshortcuts": key,
          style: place({ ...box, x: box.x - frame.x, y: box.y - frame.y }),
          ...this.#pressing(ad, box),
        },
        icon("close"),
        h("kbd.action-for-keys", null, key),
      );
    return h(
      "section.ad.pop",
      { key: id, "aria-label": "Ad", "data-style": template.style, style: place(frame) },
      h(
        ".pitch",
        { role: "alert", ...this.#pressing(ad, frame) },
        h("strong", null, template.headline),
        h("p", null, template.body),
        h("span.bait", null, BAIT[template.style]),
      ),
      countdown({ now: this.#client.matchTime, endsAt: expiresAt }),
      fakeCloseButton && button("fake", fakeCloseButton, "Close and win!", 3 - realKey(ad)),
      button("real", realCloseButton, "Close ad", realKey(ad)),
    );
  }

  /** A browser makes no click of a tap while another finger is down. @param {Ad} ad @param {Rect} box */
  #pressing(ad, box) {
    return {
      onpointerdown: () => this.#click(ad, box),
      onclick: (/** @type {MouseEvent} */ { detail }) => detail === 0 && this.#click(ad, box),
    };
  }

  /** Buttons are drawn larger than they are, so a click goes to the middle. @param {Ad} ad @param {Rect} box */
  async #click({ id }, { x, y, width, height }) {
    if (this.#clicked.has(id)) return;
    this.#clicked.add(id);
    const clickPosition = { x: x + width / 2, y: y + height / 2 };
    await this.#client.send({ type: "SC_CLOSE_AD", adId: id, clickPosition });
    this.#clicked.delete(id);
  }
}

/** A small copy, since all of them at full size would hide the climb. @param {Ad} ad @param {View["players"]} players */
function watched({ id, targetSeat, template, frame, effect }, players) {
  return h(
    "section.ad.is-watched",
    { key: id, "aria-label": "Ad", "data-style": template.style, style: place(frame) },
    h("p.owner", null, seatTag(targetSeat, players[targetSeat].name)),
    h("strong", null, template.headline),
    effect && h("p", null, `A wrong click: ${EFFECTS[effect].tag}`),
  );
}

/** 1 for a button on the left, and 2 for one on the right. @param {Ad} ad */
function realKey({ frame, realCloseButton }) {
  return realCloseButton.x < frame.x + frame.width / 2 ? 1 : 2;
}

/** @param {Rect} box */
function place({ x, y, width, height }) {
  return { "--x": x, "--y": y, "--width": width, "--height": height };
}
