// A stand-in for the page and the room, in which a test answers each request itself.

import { createRoomClient } from "../../web/shared/room-client.js";

const pathOf = (url) => url.replace(new URL("../../web", import.meta.url).href, "");

export const settle = () => new Promise((resolve) => setImmediate(resolve));

export function memoryStorage(items = new Map()) {
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

export const snapshot = (fields) => ({
  type: "snapshot",
  snapshot: {
    version: 1,
    serverTimeMs: 5_000_000,
    progressEpoch: 0,
    surge: null,
    leaderboards: [],
    ...fields,
  },
});

const encode = (message) =>
  typeof message === "string" ? message : JSON.stringify({ protocolVersion: 1, ...message });

/** Loads a page with a client. `storage` is what reading `localStorage` does. */
export function openPage(t, { storage, globals, options } = {}) {
  const page = { requests: [], sent: [], statuses: [], snapshots: [], socket: null };
  const own = memoryStorage();
  Object.defineProperty(globalThis, "localStorage", {
    configurable: true,
    get: storage ?? (() => own),
  });
  page.document = Object.assign(new EventTarget(), { visibilityState: "visible" });
  Object.assign(globalThis, {
    document: page.document,
    fetch: (url, init) =>
      new Promise((resolve) => page.requests.push({ path: pathOf(url), init, resolve })),
    WebSocket: class {
      static OPEN = 1;
      readyState = 1;
      constructor(url) {
        page.socket = Object.assign(this, { path: pathOf(url) });
      }
      send = (text) => page.sent.push(JSON.parse(text));
      close() {
        this.readyState = 3;
      }
    },
    ...globals,
  });
  page.client = createRoomClient({
    gameId: "powder-day",
    rulesVersion: "1",
    onStatus: (status, code) => page.statuses.push([...Object.values(status), code]),
    onSnapshot: (value) => page.snapshots.push(value),
    ...options,
  });
  t.after(() => page.client.close());

  page.answer = async (message) => {
    page.requests.at(-1).resolve({ text: async () => encode(message) });
    await settle();
  };
  page.receive = async (message) => {
    page.socket.onmessage({ data: encode(message) });
    await settle();
  };
  page.connect = async () => {
    await page.answer({ type: "session", session: "s", playerTag: "p" });
    page.socket.onopen();
    await page.receive(snapshot());
  };
  page.register = async (runId) => {
    page.client.startRun({ runId, seed: 1 });
    await page.answer({ type: "registered", credential: "c" });
  };
  page.status = async () => {
    await settle();
    return page.statuses.at(-1);
  };
  return page;
}
