// The private duel's gates, each on a server and a database of its own. A round takes 63 real
// seconds, so the tests that need one run together, and the short ones take turns meanwhile.
// They need `sqlite3` on PATH; those named `postgres` need `psql` and SHINDIG_TEST_POSTGRES.

import { describe, test } from "node:test";
import * as play from "./duel-gates-play.mjs";
import * as storage from "./duel-gates-storage.mjs";
import * as trust from "./duel-gates-trust.mjs";

describe("the private duel", { concurrency: true }, () => {
  test("C1: two browsers enter, join, move and finish, by keys and by touch", play.usableClients);
  test("C3: a late join, an exact tie and a draw look the same to both", play.simultaneousPlay);
  for (const kind of ["sqlite", "postgres"]) {
    const gate = (name, run) => test(`${name} (${kind})`, (t) => run(t, kind));
    gate("C6: retries and a lost answer give one room and one result", storage.retries);
    gate("C7: killed before the result's commit", storage.killedBeforeTheCommit);
    gate("C7: killed after the commit, unacknowledged", storage.killedBeforeTheAcknowledgement);
    gate("C7: killed before the board, then mid-round; restored", storage.killedBeforeTheBoard);
  }
  test("C8: a shutdown lets a round finish; revoking keeps it", trust.shutdownAndRevocation);

  describe("short rounds on sockets", { concurrency: false }, () => {
    test(
      "C2: only the two seated accounts get in, and nobody writes a score",
      trust.trustAndAccess,
    );
    test("C4: bad, repeated and flooded input gains nothing", trust.badInput);
    test("C5: epochs, the snapshot on return, and a second drop", play.reconnectOnSockets);
    test("C5: a connection that goes silent pauses the round", play.silenceIsADrop);
    test("C7: a player can return while sessions cannot be read", storage.unreadableSessions);
    test("C8: only the operator removes a player, and promptly", trust.ordersArePrompt);
  });

  describe("short rounds in browsers", { concurrency: false }, () => {
    test("C5: the page through a pause, a second tab and an expiry", play.reconnectOnPages);
    test("C5: no round starts before the page has the game's files", play.slowGameFiles);
    test("C5: signing out elsewhere, and a return to a closed room", play.awayWhileTheRoomCloses);
    test(
      "C8: an old page, a report, an abort, a revocation and hostile text",
      trust.moderationOnPages,
    );
  });
});
