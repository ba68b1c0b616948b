// Quick ways to give a browser a past, and to read it back.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BINARY } from "./harness.mjs";

/**
 * Plays matches against bots through the page's own client, with no screens, and returns the
 * room's account of each once it is stored. A match is ended at `until`: a phase or a match time.
 * The page must be one of the site's.
 */
export function playMatches(page, game, options) {
  const defaults = { name: "Ana", bots: 2, settings: {}, until: 0, ending: "endMatch", times: 1 };
  return page.evaluate(inPage, { game, ...defaults, ...options });
}

async function inPage({ game, name, bots, settings, until, ending, times }) {
  const script = document.querySelector("script[src]").src;
  const { Client } = await import(new URL("../client/client.js", script));
  const { code } = await (await fetch("api/rooms", { method: "POST" })).json();
  const client = new Client({ code, join: { name }, layoutOf: () => null });
  const wait = async (holds) => {
    while (!holds()) await new Promise((wake) => setTimeout(wake, 20));
  };
  const run = async (type, more) => {
    const refusal = await client.command({ type, ...more });
    if (refusal) throw new Error(`${type}: ${refusal.message}`);
  };
  const move = ({ phase, myRanking, hasSubmitted, isMyTurn, canVote }) => {
    if (myRanking && !hasSubmitted) return { type: "RF_SUBMIT_RANKING", ranking: myRanking };
    if (phase === "ASK" && isMyTurn) return { type: "IC_ASK_QUESTION", question: "Am I real?" };
    return phase === "VOTE" && canVote && { type: "IC_VOTE", vote: "yes" };
  };
  client.addEventListener("change", () => {
    const input = client.view && move(client.view);
    if (input) client.send(input);
  });

  await wait(() => client.room);
  for (let added = 0; added < bots; added++) await run("addBot");
  await run("pickGame", { game });
  await run("setSettings", { settings });
  const played = [];
  while (played.length < times) {
    await run("start");
    while (client.room.phase !== "PLAYING") await client.command({ type: "skip" });
    const { id } = client.room.match;
    const isOver = () => client.room.last?.id === id;
    await wait(() => isOver() || client.view?.phase === until || client.matchTime() >= until);
    await client.command({ type: ending });
    await wait(() => isOver() && client.room.last.stored);
    played.push(client.room.last);
  }
  client.close();
  return played;
}

/** Asks the server as the page's browser would. */
export function fetchAs(page, path) {
  return page.evaluate(async (path) => {
    const response = await fetch(path);
    return { status: response.status, body: await response.json() };
  }, path);
}

/** Downloads the journal on show, and returns its lines and the results that they replay to. */
export async function replayDownload(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the journal" }).click(),
  ]);
  const file = await download.path();
  const parse = (text) => text.trim().split("\n").map(JSON.parse);
  const options = { encoding: "utf8", maxBuffer: 1 << 28 };
  const { results } = parse(execFileSync(BINARY, ["replay", file, "--json"], options)).at(-1);
  return { lines: parse(readFileSync(file, "utf8")), results };
}
