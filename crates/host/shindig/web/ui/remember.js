// Small preferences. A browser may forbid storage, and then they last only as long as the page.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`shindig.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`shindig.${key}`, value);
  } catch {}
}
