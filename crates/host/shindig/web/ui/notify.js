import { el, h, topLayer } from "./dom.js";

const TOAST_MS = 4000;
const TOASTS_SHOWN = 3;
const ANNOUNCEMENTS_KEPT = 5;

// A live region is only read out if it was on the page before its text.
/** @type {HTMLElement} */
const toasts = el(".toasts", { "aria-live": "polite" });
/** @type {HTMLElement} */
const announcements = el(".visually-hidden", { id: "announcements", "aria-live": "polite" });
document.body.append(toasts, announcements);

/**
 * Shows a line for a few seconds, and reads it out. It never takes a touch.
 * @param {string} text
 * @param {"info" | "good" | "bad" | "chat"} [kind] "chat" is cut short, since it can be read elsewhere
 */
export function toast(text, kind = "info") {
  const top = topLayer();
  if (toasts.parentNode !== top) {
    top.append(toasts);
    top.addEventListener("close", () => document.body.append(toasts), { once: true });
  }
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  const line = toasts.appendChild(el(`p.toast.${kind}`, { dir: "auto" }, h("span", null, text)));
  if (toasts.children.length > TOASTS_SHOWN) toasts.firstChild?.remove();
  setTimeout(() => line.remove(), TOAST_MS);
}

/** Tells screen readers alone. @param {string} text */
export function announce(text) {
  announcements.append(el("p", null, text));
  if (announcements.children.length > ANNOUNCEMENTS_KEPT) announcements.firstChild?.remove();
}
