/** @import { Command } from "../types/generated/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Party, Sheet } from "./types.js" */
import { el, h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Draws a sheet, or closes it. The dialog is closed natively, which puts the focus back.
 * @param {HTMLDialogElement} dialog
 * @param {ReturnType<Sheet> | undefined} shown
 */
export function drawSheet(dialog, shown) {
  if (!shown) {
    dialog.close();
    render(dialog);
    return;
  }
  const close = { "aria-label": "Close", onclick: () => dialog.close() };
  const title = h("h2.grow", { id: "sheet-title" }, shown.title);
  render(
    dialog,
    h("header", null, title, h("button.icon-button", close, icon("close"))),
    h(".sheet-body.stack", null, shown.body),
    dialog.querySelector(".toasts"),
  );
  if (!dialog.open) dialog.showModal();
  // One sheet has led to another, and the button that was pressed has gone.
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
}

/** @param {() => void} onclose @returns {HTMLDialogElement} */
export function sheetDialog(onclose) {
  // A game listens to the whole window, and must not take what is typed here.
  const onkeydown = (/** @type {Event} */ event) => event.stopPropagation();
  const props = { "aria-labelledby": "sheet-title", closedby: "any", onclose, onkeydown };
  return el("dialog.sheet", props);
}

/**
 * A button that gives a command, and closes any sheet.
 * @param {Party} party
 * @param {string} classes such as `.primary`
 * @param {Command} command
 * @param {Child[]} label
 */
export function commandButton({ run, open }, classes, command, ...label) {
  const onclick = (/** @type {MouseEvent} */ { detail: clicks }) => {
    // The second half of a double tap would land on the next phase's button, and skip that too.
    if (clicks > 1 && ["skip", "start"].includes(command.type)) return;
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
 * @param {string} label
 * @param {Child} warning
 * @param {Command} command
 * @returns {Sheet}
 */
export const confirmSheet = (label, warning, command) => (party) => ({
  title: "Are you sure?",
  body: [h("p", null, warning), commandButton(party, ".bad", command, label)],
});
