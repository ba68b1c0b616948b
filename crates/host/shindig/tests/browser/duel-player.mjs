// A duellist without a page: real requests and a real socket, free to send anything.

import assert from "node:assert/strict";
import WebSocket from "ws";
import { FrameDecoder } from "../../web/client/codec.js";
import { applyPatch } from "../../web/client/patch.js";
import { until } from "./wait.mjs";

const TILE = 100;
const STEP = 20;

/** What one connection has been told. */
export class Mirror {
  room = null;
  you = null;
  view = null;
  /** The newest frame, and each by its tick. */
  frame = null;
  frames = new Map();
  events = [];
  refusals = [];
  /** Every status that a result was ever given. */
  statuses = new Set();
  #decoder = new FrameDecoder();

  get result() {
    return this.room?.results.at(-1);
  }

  hear(message) {
    if (Buffer.isBuffer(message)) {
      const [, tick, ...values] = this.#decoder.decode(message.subarray(1));
      const runners = [values.slice(-4, -2), values.slice(-2)];
      this.frame = { tick, runners, tokens: values.slice(0, -4).filter((tile) => tile >= 0) };
      return this.frames.set(tick, this.frame);
    }
    for (const name of ["room", "you", "view"]) {
      if (message[name]) this[name] = applyPatch(this[name], message[name]);
    }
    for (const name of ["welcome", "ack", "bye"]) this[name] = message[name] ?? this[name];
    this.events.push(...(message.events ?? []));
    if (message.refused) this.refusals.push(message.refused);
    if (this.result) this.statuses.add(this.result.status);
  }

  /** The heading that takes a seat's runner towards the nearest of some tokens. */
  towards(seat, tokens = this.frame.tokens) {
    const [{ map }, position] = [this.view.arena, this.frame.runners[seat]];
    const place = (tile) => [tile % map.length, Math.floor(tile / map.length)];
    const own = String(position.map((part) => Math.floor(part / TILE)));
    const onward = new Map(tokens.map((tile) => [String(place(tile)), place(tile)]));
    for (const key of onward.keys()) {
      const [x, y] = key.split(",").map(Number);
      for (const next of [`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`]) {
        const [column, row] = next.split(",");
        if (map[row]?.[column] === "." && !onward.has(next)) onward.set(next, [x, y]);
      }
    }
    const gaps = onward.get(own)?.map((lane, axis) => (lane + 0.5) * TILE - position[axis]);
    return (gaps ?? [0, 0]).map((gap) => (Math.abs(gap) < STEP ? 0 : Math.sign(gap)));
  }
}

export class Player {
  cookie = "";
  /** What the latest connection has been told. */
  seen = new Mirror();
  seq = 0;

  constructor(server, account) {
    Object.assign(this, { server }, account);
  }

  /** Calls one of the duel's endpoints, and returns `{ status, ...body }`. */
  async call(path, body, { method = body ? "POST" : "GET", headers } = {}) {
    const response = await fetch(new URL(`duel/api/${path}`, this.server.localUrl), {
      method,
      headers: {
        cookie: this.cookie,
        "content-type": "application/json",
        connection: "close",
        ...headers,
      },
      body: JSON.stringify(body),
    });
    const own = response.headers.getSetCookie().find((line) => line.startsWith("shindig_duel="));
    this.cookie = own?.split(";")[0] ?? this.cookie;
    return { ...(await response.json().catch(() => {})), http: response.status };
  }

  async signIn() {
    assert.equal((await this.call("session", { key: this.key })).label, this.label);
    return this;
  }

  /** Opens a socket and says hello. Returns the code of the refusal, if there is one. */
  async connect(code = this.code, { hello, prefix = "duel/" } = {}) {
    const url = new URL(`${prefix}api/rooms/${code}/socket`, this.server.localUrl);
    const socket = new WebSocket(url, { headers: { cookie: this.cookie } });
    const seen = new Mirror();
    const greeting = { protocol: 1, join: {}, ...hello };
    socket.on("open", () => socket.send(JSON.stringify({ hello: greeting })));
    socket.on("error", () => {});
    socket.on("close", () => Object.assign(seen, { isClosed: true }));
    socket.on("message", (data, isBinary) => {
      const message = isBinary ? data : JSON.parse(data);
      if (message.now !== undefined) socket.send('{"ping":0}');
      seen.hear(message);
    });
    await until(() => seen.welcome || seen.isClosed);
    if (!seen.welcome) return seen.bye?.code ?? "CLOSED";
    Object.assign(this, { code, socket, seen, heading: undefined, seq: seen.welcome.seq });
  }

  /** Sends an `input` or a `command`, and returns its `seq`. */
  send(body, seq = ++this.seq) {
    this.socket.send(JSON.stringify({ seq, ...body }));
    return seq;
  }

  /** Waits until a message is stored, or returns the code of its refusal. */
  async ask(body) {
    const [seq, { seen }] = [this.send(body), this];
    const refusal = () => seen.refusals.find((one) => one.seq === seq);
    await until(() => refusal() || seen.ack >= seq || seen.isClosed);
    return refusal()?.code;
  }

  steer([dx, dy]) {
    if (this.heading !== `${dx},${dy}`) this.send({ input: { type: "TR_MOVE", dx, dy } });
    this.heading = `${dx},${dy}`;
  }

  get score() {
    return this.seen.view.players[this.seen.you.seat].score;
  }

  get position() {
    return this.seen.frame.runners[this.seen.you.seat];
  }

  /** Runs for tokens until it has at least this many, and stops. */
  async collect(score) {
    await until(() => this.score >= score || this.steer(this.seen.towards(this.seen.you.seat)));
    this.steer([0, 0]);
  }

  /** Waits for this many more ticks. */
  ticks(count) {
    const end = this.seen.frame.tick + count;
    return until(() => this.seen.frame.tick >= end);
  }

  /** Waits for the latest result to have a status, and returns it. */
  async result(status) {
    await until(() => this.seen.room.phase === "RESULTS" && this.seen.result.status === status);
    return this.seen.result;
  }
}

/** Opens a room and enters it. Returns the invitation. */
export async function openDuel(host) {
  await host.connect((await host.call("rooms", { requestId: "1" })).room);
  return host.seen.you.invitation;
}

export async function joinDuel(guest, invitation) {
  assert.equal(await guest.connect((await guest.call("seats", { invitation })).room), undefined);
}

export const READY = { command: { type: "ready", ready: true } };

/** Both say that they are ready. Returns the round's id once it is in `phase`. */
export async function startRound(players, phase = "ACTIVE") {
  for (const player of players) assert.equal(await player.ask(READY), undefined);
  const isOn = ({ room, view, frame }) => room.phase === "PLAYING" && view.phase === phase && frame;
  await until(() => players.every(({ seen }) => isOn(seen)));
  return players[0].seen.room.match.id;
}
