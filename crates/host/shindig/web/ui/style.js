import { el } from "./dom.js";

/** @type {Map<string, Promise<void>>} */
const loading = new Map();

/**
 * Adds a style sheet to the page, once.
 * @param {URL | string} url usually `new URL("style.css", import.meta.url)`
 * @returns {Promise<void>} settled when it applies, or has failed and will be tried again
 */
export function loadStyle(url) {
  const href = String(url);
  const loaded = loading.get(href) ?? new Promise((done) => link(href, done));
  loading.set(href, loaded);
  return loaded;
}

/**
 * Waits for a module, and then for the style sheets that it asked for. Modules do not wait for
 * their own, because Safari runs the importers of a module with a top-level `await` too soon.
 * @template Module
 * @param {Promise<Module>} importing
 */
export async function withStyles(importing) {
  const module = await importing;
  await Promise.all(loading.values());
  return module;
}

/** @param {string} href @param {(nothing: undefined) => void} done */
function link(href, done) {
  const onerror = () => {
    done(undefined);
    element.remove();
    setTimeout(() => link(href, done), 3000);
  };
  const element = el("link", { rel: "stylesheet", href, onload: () => done(undefined), onerror });
  document.head.append(element);
}
