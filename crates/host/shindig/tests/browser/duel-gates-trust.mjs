// Gates C2, C4 and C8: who may do what, bad input, releases and moderation.

import assert from "node:assert/strict";
import { joinDuel, openDuel, Player, READY, startRound } from "./duel-player.mjs";
import {
  accept,
  challenge,
  heading,
  pressReady,
  seatedDuel,
  setUpDuel,
  signIn,
  waitForResult,
} from "./duel-steps.mjs";
import { button, checkAccessibility, recordTraffic, waitForPhase } from "./harness.mjs";
import { until } from "./wait.mjs";

const move = (fields) => ({ input: { type: "TR_MOVE", dx: 0, dy: 0, ...fields } });

export async function trustAndAccess(t) {
  const { server, database, ana, bo, cy, invitation } = await seatedDuel(t);
  const round = await startRound([ana, bo], "COUNTDOWN");
  const [{ code }, room] = [ana, ana.seen.room];
  const posts = {
    rooms: { requestId: "1" },
    seats: { invitation },
    reports: { complaint: "other" },
  };
  const refusals = async (player) =>
    [
      ...(await Promise.all(
        ["session", "board", `results/${round}`].map((path) => player.call(path)),
      )),
      ...(await Promise.all(Object.entries(posts).map((post) => player.call(...post)))),
      { code: await player.connect(code, { hello: { join: { label: ana.label, seat: 0 } } }) },
    ].map((reply) => reply.code);

  // Signed out, or with a cookie made of what can be seen, read in the database, or is a key.
  const stranger = new Player(server);
  const stored = await database.sql("SELECT token_hash FROM shindig_duel_sessions LIMIT 1");
  for (const forged of ["", ana.label.replaceAll(" ", ""), stored, ana.key]) {
    stranger.cookie = `shindig_duel=${forged}`;
    assert.deepEqual(await refusals(stranger), Array(7).fill("NOT_SIGNED_IN"));
  }
  for (const key of [
    invitation,
    await database.sql("SELECT key_hash FROM shindig_duel_accounts LIMIT 1"),
  ]) {
    assert.equal((await stranger.call("session", { key })).code, "UNKNOWN_KEY");
  }
  assert.equal(
    await stranger.connect(code, { prefix: "", hello: { join: { role: "screen" } } }),
    "DUEL_FULL",
  );

  // Another tester, who even has the invitation.
  assert.equal((await cy.call("seats", { invitation })).code, "DUEL_FULL");
  assert.equal((await cy.call("seats", { invitation: code })).code, "UNKNOWN_INVITATION");
  assert.equal(await cy.connect(code, { hello: { join: { role: "audience" } } }), "DUEL_FULL");
  assert.equal((await cy.call("reports", posts.reports)).code, "ROOM_NOT_FOUND");
  assert.equal(
    (await cy.call("rooms", { requestId: "1", label: ana.label })).code,
    "INVALID_REQUEST",
  );
  const elsewhere = { headers: { origin: "http://elsewhere.test" } };
  assert.equal((await cy.call("rooms", posts.rooms, elsewhere)).code, "WRONG_ORIGIN");
  const own = await openDuel(cy);
  assert.equal((await bo.call("seats", { invitation: own })).code, "ALREADY_SEATED");
  assert.equal(await bo.connect(cy.code), "NOT_A_MEMBER");

  // Nobody writes a result or the board, and the operator has no endpoint.
  for (const method of ["POST", "PUT", "DELETE"]) {
    for (const path of ["board", `results/${round}`, "accounts", "abort"]) {
      assert.ok([404, 405].includes((await ana.call(path, { score: 99 }, { method })).http));
    }
  }
  await database.duel("revoke", cy.label, "--yes");
  assert.deepEqual(await refusals(cy), Array(7).fill("ACCOUNT_REVOKED"));
  assert.equal((await cy.call("session", { key: cy.key })).code, "ACCOUNT_REVOKED");
  assert.deepEqual(ana.seen.room, room);

  // A result is for its two players.
  await ana.ask({ command: { type: "leave" } });
  await bo.result("recorded");
  const [account] = await database.duel("issue");
  const other = await new Player(server, account).signIn();
  assert.equal((await other.call(`results/${round}`)).code, "NOT_FOUND");
  assert.equal((await ana.call(`results/${round}`)).reason, "PLAYER_LEFT");
  assert.deepEqual(await other.call("board"), { best: [], results: [], http: 200 });

  const { cookie } = other;
  await other.call("session", undefined, { method: "DELETE" });
  assert.equal((await Object.assign(other, { cookie }).call("session")).code, "NOT_SIGNED_IN");
  const dump = await database.sql(".dump");
  assert.ok(dump.includes(ana.label));
  for (const secret of [ana.key, ana.cookie.split("=")[1], invitation]) {
    assert.ok(!dump.replaceAll("-", "").includes(secret.replaceAll("-", "")));
  }
}

export async function badInput(t) {
  const { ana, bo } = await seatedDuel(t);
  assert.equal(await bo.ask(move({ dy: 1 })), "WRONG_PHASE");
  await startRound([ana, bo], "COUNTDOWN");
  ana.steer([0, 1]);
  bo.steer([0, 1]);
  for (const [message, code] of [
    [move({ dx: -50 }), "INVALID_INPUT"],
    [move({ dx: 1e39 }), "INVALID_INPUT"],
    [move({ dx: "-1" }), "INVALID_INPUT"],
    [move({ dx: -1, score: 99, seat: 0, x: 650 }), "INVALID_INPUT"],
    [move({ type: "TR_COLLECTED" }), "INVALID_INPUT"],
    [move({ padding: "x".repeat(300) }), "INPUT_TOO_LARGE"],
    [READY, "WRONG_PHASE"],
    [{ command: { type: "endMatch" } }, "INVALID_COMMAND"],
    [{ ...move({ dx: -1 }), ...READY }, "MALFORMED_MESSAGE"],
  ]) {
    assert.equal(await bo.ask(message), code, JSON.stringify(message));
  }
  bo.socket.send("{");
  await until(() => bo.seen.refusals.at(-1).seq === null);

  // Both run down their own edge, and Bo says so ten times a tick, with stale turns in between.
  while (bo.seen.frame.tick < 25) {
    for (let repeat = 0; repeat < 10; repeat++) bo.send(move({ dy: 1 }));
    bo.send(move({ dx: -1 }), bo.seq - 1);
    await bo.ticks(1);
  }
  const early = [...bo.seen.frames.values()].filter(({ tick }) => tick <= 25);
  assert.ok(early.length > 2);
  for (const { tick, runners } of early) {
    assert.deepEqual(runners, [
      [50, 650 + 20 * tick],
      [1250, 650 + 20 * tick],
    ]);
  }

  // A flood or an oversized message costs the sender their connection, and so their pause.
  for (let count = 0; count < 3000; count++) bo.send(move({ dy: 1 }));
  await until(() => bo.seen.isClosed && ana.seen.view.phase === "PAUSED");
  assert.equal(bo.seen.bye.code, "FLOODING");
  await bo.connect();
  assert.equal(bo.score, ana.seen.events.filter(({ seat }) => seat === 1).length);
  bo.send(move({ padding: "x".repeat(20_000) }));
  assert.equal((await until(() => bo.seen.bye)).code, "MESSAGE_TOO_LARGE");
  assert.equal((await ana.result("recorded")).reason, "SECOND_DROP");
  assert.deepEqual((await ana.call("board")).best, []);
}

export async function shutdownAndRevocation(t) {
  const { server, database, ana, bo, cy } = await seatedDuel(t);
  const di = await new Player(server, (await database.duel("issue"))[0]).signIn();
  await joinDuel(di, await openDuel(cy));
  const round = await startRound([ana, bo]);
  server.signal("SIGTERM");
  await bo.collect(1);
  assert.deepEqual([await cy.ask(READY), await di.ask(READY)], [undefined, "UNAVAILABLE"]);
  assert.equal(await bo.connect(bo.code, { hello: { protocol: 2 } }), "STALE_CLIENT");
  await until(() => ana.seen.isClosed);

  // The next server is refused the database until the last has exited.
  await until(() =>
    server.start().then(
      () => true,
      () => false,
    ),
  );
  await Promise.all([ana.connect(), bo.connect()]);
  const result = await bo.result("recorded");
  assert.deepEqual([result.id, result.outcome], [round, "completed"]);

  // Revoking says what it will do first, and deletes nothing.
  const board = await ana.call("board");
  assert.deepEqual(board.best[0], { rank: 1, label: bo.label, score: result.sides[1].score });
  await assert.rejects(database.duel("revoke", bo.label), /would be kept.*--yes/);
  assert.equal((await bo.call("session")).label, bo.label);
  await database.duel("revoke", bo.label.toLowerCase(), "--yes");
  assert.equal((await until(() => bo.seen.bye)).code, "ACCOUNT_REVOKED");
  assert.equal(await bo.connect(), "ACCOUNT_REVOKED");
  assert.deepEqual(await ana.call("board"), board);
}

export async function moderationOnPages(t) {
  const operator = `<img src=x onerror="throw 1"><script>throw 2</script>`;
  const world = await setUpDuel(t, { browser: true, args: ["--operator", operator] });
  const { database } = world;
  const ana = await signIn(await world.phone(), world.ana);
  const bo = await signIn(await world.phone(), world.bo);
  await ana.getByText(`Operator: ${operator}`).waitFor();

  // A request that fails says so, and loses nothing that was typed.
  await ana.route("**/rooms", (route) => route.abort(), { times: 1 });
  await button(ana, "Start a duel").click();
  await ana.getByRole("alert").getByText("cannot be reached").waitFor();
  await bo.getByLabel("Invitation").fill(operator);
  await button(bo, "Join").click();
  await bo.getByRole("alert").getByText("No open duel has that invitation").waitFor();
  assert.equal(await bo.getByLabel("Invitation").inputValue(), operator);
  await accept(bo, await challenge(ana));
  await pressReady([ana, bo]);

  // Bo's browser comes back as the last release's page would, and reloads into its seat.
  await bo.addInitScript(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      send.call(this, history.state?.stale ? text : text.replace(/"assets":"\w+"/, '"assets":"0"'));
    };
  });
  const traffic = recordTraffic(bo);
  await bo.reload({ waitUntil: "commit" });
  await until(() => traffic.received.some(({ welcome }) => welcome));
  assert.equal(traffic.received[0].bye.code, "STALE_CLIENT");
  await waitForPhase(bo, "PLAYING");

  await button(ana, "Report").click();
  await checkAccessibility(ana);
  await button(ana, "They spoil rounds on purpose").click();
  await ana.getByText("Your report is stored").waitFor();
  await world.ana.call("reports", { complaint: "disrupting" });
  const [{ id }] = await database.duel("rounds");
  const reports = (await database.duel("reports")).map(({ at, ...report }) => report);
  assert.deepEqual(reports, [
    { by: world.ana.label, about: world.bo.label, complaint: "disrupting", round: id },
  ]);
  assert.deepEqual(await database.duel("abort", id), { aborted: id });
  await waitForResult(ana, "Recorded");
  await bo.getByText("The operator stopped the round").waitFor();
  await assert.rejects(database.duel("abort", id), /no running round/);

  await pressReady([ana, bo]);
  await database.duel("revoke", world.bo.label, "--yes");
  await heading(bo, "Your access has ended").waitFor();
  await ana.locator("main").getByText(`The operator has removed ${world.bo.label}`).waitFor();
  await ana.getByText("The operator stopped the round").waitFor();
  await bo.reload();
  await heading(bo, "Your access has ended").waitFor();
  await waitForResult(ana, "Recorded");
  assert.equal(await database.count("shindig_matches"), 2);
}

export async function ordersArePrompt(t) {
  const { database, ana, bo } = await seatedDuel(t);
  await startRound([ana, bo]);
  for (const type of ["kick", "abort", "revoke"]) {
    assert.equal(await ana.ask({ command: { type, member: 1 } }), "INVALID_COMMAND");
  }
  await database.duel("revoke", bo.label, "--yes");
  const { tick } = ana.seen.frame;
  assert.equal((await ana.result("recorded")).reason, "ABORTED");
  t.diagnostic(`the round ran ${ana.seen.frame.tick - tick} more ticks`);
  assert.ok(ana.seen.frame.tick - tick <= 40, "two seconds of play at most");
}
