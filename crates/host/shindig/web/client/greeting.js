// A plain request that goes before a socket, for two reasons. iOS Safari drops a cookie that comes
// with an upgrade. And Firefox holds each new socket back, by up to a minute, after some have failed.

/** The addresses that have answered this page. @type {Set<string>} */
const answered = new Set();

/** Whether the page has any cookie that this address gives. @param {URL} url */
export const hasGreeted = (url) => answered.has(url.href);

/**
 * @param {URL} url
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether a socket is worth trying
 */
export async function greet(url, signal) {
  try {
    // Another origin's answer cannot be read, and has status 0. That it came is enough.
    const options = /** @type {const} */ ({ mode: "no-cors", credentials: "include" });
    const { status } = await fetch(url, { ...options, cache: "no-store", signal });
    // A proxy answers for a server that is down.
    if (status >= 500) return false;
    answered.add(url.href);
    return true;
  } catch {
    // A page's policy may allow sockets to another origin, and nothing else.
    return url.origin !== location.origin && !hasGreeted(url);
  }
}
