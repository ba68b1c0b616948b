const PATIENCE_MS = 30_000;

/**
 * Calls the server and reads its JSON.
 * @param {string} path relative to the page
 * @param {RequestInit} [options]
 * @returns {Promise<any>} rejected with an `Error` whose message is fit to show, with any `code`
 */
export async function api(path, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(path, { signal, ...options }).catch((cause) => {
    throw new Error("The server cannot be reached. Check your connection.", { cause });
  });
  const body = await response.json().catch(() => undefined);
  if (response.ok && body !== undefined) return body;
  const message = body?.message ?? `The server answered with status ${response.status}.`;
  throw Object.assign(new Error(message), { code: body?.code });
}
