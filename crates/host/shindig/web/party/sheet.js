/** @import { Command } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { el, h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { guardTaps } from "../ui/taps.js";

/**
 * Draws a sheet, or closes it. The dialog is closed natively, which puts the focus back.
 * @param {HTMLDialogElement} dialog
 * @param {ReturnType<Sheet> | undefined} shown
 */
export function drawSheet(dialog, shown) {
  if (!shown) {
    close(dialog);
    render(dialog);
    return;
  }
  const heading = () => dialog.querySelector("h2")?.textContent;
  const before = heading();
  const closer = { "aria-label": "Close", onclick: () => close(dialog) };
  const title = h("h2.grow", { id: "sheet-title" }, shown.title);
  render(
    dialog,
    h("header", null, title, h("button.icon-button", closer, icon("close"))),
    h(".sheet-body.stack", null, shown.body),
    [...dialog.querySelectorAll(".toasts, .tap-shield")],
  );
  const isNew = !dialog.open || heading() !== before;
  if (!dialog.open) dialog.showModal();
  // A key that is pressed twice must not answer the question that it brought up, either.
  if (isNew || !dialog.contains(document.activeElement)) focusFirst(dialog);
  if (!isNew) return;
  dialog.querySelector(".sheet-body")?.scrollTo(0, 0);
  guardTaps();
}

/** @param {HTMLDialogElement} dialog */
function focusFirst(dialog) {
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("button");
  /** @type {HTMLElement} */ (first).focus();
}

/** @param {HTMLDialogElement} dialog */
function close(dialog) {
  if (!dialog.open) return;
  dialog.close();
  guardTaps();
}

/** @param {() => void} onclose @returns {HTMLDialogElement} */
export function sheetDialog(onclose) {
  // Its children fill it, so only the backdrop's events are its own.
  let beganOutside = false;
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog.sheet", {
    "aria-labelledby": "sheet-title",
    onclose,
    // A game listens to the whole window, and must not take what is typed here.
    onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
    onpointerdown(/** @type {Event} */ { target }) {
      beganOutside = target === dialog;
    },
    onclick(/** @type {Event} */ { target }) {
      if (beganOutside && target === dialog) close(dialog);
    },
  });
  return dialog;
}

/**
 * A button that gives a command, and closes any sheet.
 * @param {Party} party
 * @param {string} classes such as `.primary`
 * @param {Command} command
 * @param {Child[]} label
 */
export function commandButton({ run, open }, classes, command, ...label) {
  const onclick = () => {
    run(command);
    open(null);
  };
  return h(`button${classes}`, { key: command.type, onclick }, label);
}

/**
 * A button that opens a sheet.
 * @param {Party} party
 * @param {string} classes
 * @param {Sheet} sheet
 * @param {Child[]} label
 */
export function sheetButton({ open }, classes, sheet, ...label) {
  return h(`button${classes}`, { "aria-haspopup": "dialog", onclick: () => open(sheet) }, label);
}

/**
 * Asks first, for a command that cannot be undone.
 * @param {object} confirmation
 * @param {Child} confirmation.question
 * @param {Child} confirmation.warning what will follow
 * @param {string} confirmation.yes the button's label, which says what it does
 * @param {Command} confirmation.command
 * @returns {Sheet}
 */
export const confirmSheet =
  ({ question, warning, yes, command }) =>
  (party) => ({
    title: question,
    body: [
      h("p", null, warning),
      h(
        ".choices",
        null,
        h("button", { onclick: () => party.open(null) }, "Cancel"),
        commandButton(party, ".bad", command, yes),
      ),
    ],
  });
