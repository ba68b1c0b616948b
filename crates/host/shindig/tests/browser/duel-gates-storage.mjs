// Gates C6 and C7: retries, failing writes, and a server that is killed. Each runs on both databases.

import assert from "node:assert/strict";
import { join } from "node:path";
import { createDatabase } from "./duel-database.mjs";
import { joinDuel, Player, READY, startRound } from "./duel-player.mjs";
import { challenge, heading, seatedDuel, setUpDuel, signIn, waitForResult } from "./duel-steps.mjs";
import { button, startServer, waitForStatus } from "./harness.mjs";
import { until } from "./wait.mjs";

const RESULTS = "shindig_matches";
const BOARD = "shindig_duel_best";
const ROOMS = "shindig_rooms";

const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Plays a round in which Ana scores and whose result cannot be written. Returns that result. */
async function playUnstored({ database, ana, bo }) {
  await startRound([ana, bo]);
  await database.hold(RESULTS);
  await ana.collect(2);
  const result = await ana.result("unconfirmed");
  assert.equal((await ana.call(`results/${result.id}`)).code, "NOT_FOUND");
  assert.equal(await database.count(RESULTS), 0);
  return result;
}

/** The result is stored once, as it was first shown, and the board has just its scores. */
async function checkRecordedOnce(database, player, shown) {
  const recorded = { ...shown, status: "recorded" };
  const answers = await many(5, () => player.call(`results/${shown.id}`));
  assert.deepEqual(answers, Array(5).fill({ ...recorded, http: 200 }));
  const { best, results } = await player.call("board");
  assert.deepEqual(results, [recorded]);
  assert.deepEqual(new Set(best), new Set(shown.sides));
  assert.deepEqual([await database.count(RESULTS), await database.count(BOARD)], [1, 2]);
}

export async function retries(t, kind) {
  const world = await setUpDuel(t, { kind });
  const { database, ana, cy } = world;
  const opened = await many(20, (index) => ana.call("rooms", { requestId: `try ${index % 2}` }));
  const [code] = opened.flatMap(({ room }) => room ?? []);
  const answers = opened.map((reply) => reply.room ?? reply.code);
  assert.deepEqual(
    answers.sort(),
    [...Array(10).fill(code), ...Array(10).fill("ALREADY_SEATED")].sort(),
  );
  await ana.connect(code);

  // Two race for the one seat, each several times.
  const [{ invitation }, rivals] = [ana.seen.you, [world.bo, cy]];
  const joined = await many(10, (index) => rivals[index % 2].call("seats", { invitation }));
  assert.equal(joined.filter((reply) => reply.code === "DUEL_FULL").length, 5);
  const bo = rivals[joined[0].room ? 0 : 1];
  await joinDuel(bo, invitation);
  await ana.ask(READY);
  assert.equal(await database.count(ROOMS), 1);

  const shown = await playUnstored({ database, ana, bo });
  ana.send(READY, 1);
  bo.send(READY, 1);
  // Ana never hears that it was stored. On PostgreSQL nor does the server, which writes it again.
  ana.socket.terminate();
  const lost = database.tap?.loseAnswerTo(shown.id);
  await database.release(RESULTS);
  (await lost)?.();
  await bo.result("recorded");
  assert.deepEqual([...ana.seen.statuses], ["unconfirmed"]);
  await ana.connect();
  assert.deepEqual(ana.seen.room.results, [{ ...shown, status: "recorded" }]);
  await checkRecordedOnce(database, ana, shown);

  // A rematch is a new round, and both leaving it at once end it once.
  const { best } = await ana.call("board");
  const rematch = await startRound([ana, bo], "COUNTDOWN");
  assert.notEqual(rematch, shown.id);
  for (const player of [ana, bo, ana, bo]) player.send({ command: { type: "leave" } });
  await until(async () => (await ana.call(`results/${rematch}`)).reason === "PLAYER_LEFT");
  assert.deepEqual([await database.count(RESULTS), (await ana.call("board")).best], [2, best]);
}

export async function killedBeforeTheCommit(t, kind) {
  const world = await seatedDuel(t, { kind });
  const { server, database, ana, bo } = world;
  const shown = await playUnstored(world);
  await server.kill();
  assert.deepEqual([...bo.seen.statuses], ["unconfirmed"]);
  await database.release(RESULTS);
  await server.start();
  await ana.connect();
  const { id, reason, sides } = await ana.result("recorded");
  assert.deepEqual([id, reason, sides[0].score], [shown.id, "INTERRUPTED", null]);
  assert.deepEqual([await database.count(RESULTS), await database.count(BOARD)], [1, 0]);
}

export async function killedBeforeTheAcknowledgement(t, kind) {
  const world = await seatedDuel(t, { kind });
  const { server, database, ana, bo } = world;
  const shown = await playUnstored(world);
  // On PostgreSQL the answer is kept from the server itself; on SQLite, from the players.
  const lost = database.tap?.loseAnswerTo(shown.id);
  if (!lost) for (const { socket } of [ana, bo]) socket.terminate();
  await database.release(RESULTS);
  await (lost ?? until(() => database.count(RESULTS)));
  await server.kill();
  assert.deepEqual([await database.count(RESULTS), ...ana.seen.statuses], [1, "unconfirmed"]);
  await server.start();
  await bo.connect();
  await bo.result("recorded");
  await checkRecordedOnce(database, bo, shown);
}

export async function killedBeforeTheBoard(t, kind) {
  const world = await setUpDuel(t, { kind, browser: true });
  const { server, database, bo } = world;
  const page = await signIn(
    await world.phone({ viewport: { width: 320, height: 400 } }),
    world.ana,
  );
  await joinDuel(bo, await challenge(page));
  const start = async () => {
    await page.getByRole("button", { name: /^(Ready|Play again)$/ }).click();
    await startRound([bo]);
  };
  await start();

  // Play goes on while nothing at all can be written.
  await Promise.all([ROOMS, BOARD].map(database.hold));
  await bo.collect(2);
  await waitForResult(page, "Result unconfirmed");
  await database.release(ROOMS);
  await waitForResult(page, "Leaderboard pending");
  const shown = await bo.result("leaderboardPending");
  assert.equal((await bo.call(`results/${shown.id}`)).status, "leaderboardPending");
  await server.kill();
  assert.deepEqual([await database.count(RESULTS), await database.count(BOARD)], [1, 0]);
  await database.release(BOARD);
  await server.start();
  await waitForResult(page, "Recorded");
  await page.locator(".best li", { hasText: bo.label }).waitFor();
  await checkRecordedOnce(database, bo, shown);

  const backup = join(database.folder, "backup.db");
  await database.admin("backup", backup);
  await waitForStatus(page, "playing");
  await bo.connect();
  await start();
  await server.restart();
  await heading(page, "Round interrupted").waitFor();
  await button(page, "Play again").waitFor();

  const fresh = await createDatabase(t, kind);
  await fresh.admin("restore", backup);
  const other = await startServer(t, { env: { SHINDIG_DATABASE: fresh.served } });
  await checkRecordedOnce(
    fresh,
    await new Player(other, { key: bo.key, label: bo.label }).signIn(),
    shown,
  );
}

export async function unreadableSessions(t) {
  const { database, ana, bo } = await seatedDuel(t);
  await startRound([ana, bo], "COUNTDOWN");
  await database.sql("ALTER TABLE shindig_duel_sessions RENAME TO gone");
  bo.socket.terminate();
  await until(() => ana.seen.view.phase === "PAUSED");
  assert.equal(await bo.connect(), undefined);
  await until(() => ana.seen.view.phase !== "PAUSED");
  assert.equal(ana.seen.room.phase, "PLAYING");
  assert.equal((await bo.call("session", { key: bo.key })).code, "UNAVAILABLE");
}
