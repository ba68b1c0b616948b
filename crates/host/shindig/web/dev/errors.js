// Catches what goes wrong in a device's frame, and finds where in the game's files it did.

import { folderOf } from "../ui/stage.js";

const ASSETS = new URL("..", import.meta.url).href;
/** A file, a line and a column, as every browser writes them in a stack. */
const PLACE = /https?:\/\/[^\s)]+:\d+:\d+/g;

/**
 * @param {string} game
 * @param {(text: string, place?: string) => void} report
 */
export function watchErrors(game, report) {
  const folder = folderOf(game);
  const shorten = (/** @type {string} */ text) =>
    text.replaceAll(folder, "").replaceAll(ASSETS, "");

  /** The page's own modules are seldom to blame. @param {any} error @param {string[]} thrownAt */
  const tell = (error, ...thrownAt) => {
    const places = [...thrownAt, ...(String(error?.stack).match(PLACE) ?? [])];
    const place = places.find((one) => one.startsWith(folder));
    report(shorten(describe(error)), place && shorten(place));
  };
  addEventListener("error", ({ error, message, filename, lineno, colno }) =>
    tell(error ?? message, `${filename}:${lineno}:${colno}`),
  );
  addEventListener("unhandledrejection", ({ reason }) => tell(reason));
  addEventListener("securitypolicyviolation", (event) => {
    const { blockedURI, effectiveDirective, sourceFile, lineNumber, columnNumber } = event;
    const text = `The content security policy (${effectiveDirective}) blocked ${blockedURI}.`;
    tell(text, `${sourceFile}:${lineNumber}:${columnNumber}`);
  });

  // For a failed import, a browser names the module that it began with and not the one it lacked.
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) {
      const { name, responseStatus } = /** @type {PerformanceResourceTiming} */ (entry);
      const isOptional = name === `${folder}index.js`;
      if (responseStatus === 404 && !isOptional) report(`There is no file ${shorten(name)}.`);
    }
  }).observe({ type: "resource" });
}

/** Anything can be thrown. @param {unknown} error */
function describe(error) {
  const isPlainData = error instanceof Object && error.constructor === Object;
  return isPlainData ? JSON.stringify(error) : String(error);
}
