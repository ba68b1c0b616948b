import { api } from "../ui/api.js";

/**
 * Calls one of the duel's endpoints. Secrets go in `body`, never in `path`.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} rejected with an error that has a `message`, and any `code`
 */
export function call(path, body, method = body ? "POST" : "GET") {
  const headers = { "content-type": "application/json" };
  return api(`duel/api/${path}`, { method, headers, body: JSON.stringify(body) });
}
