import assert from "node:assert/strict";
import { test } from "node:test";
import { explanation, scoreParts, verdict, worthInStandings } from "../../web/ui/ending.js";

const seats = ["Ana", "Bo", "Cy"].map((name) => ({ name }));
const game = {
  labels: [
    ["mvp", "Most valuable pusher"],
    ["SECOND_DROP", "A player dropped twice"],
  ],
};

function headline(ranks, winners, { teams = [], ...how } = {}) {
  const rankings = ranks.map((rank, seat) => ({ seat, rank, team: teams[seat] ?? null }));
  const results = { outcome: "completed", reason: null, rankings, ...how };
  return verdict({ results, winners, seats });
}

test("only the server's winners are said to win", () => {
  assert.equal(headline([2, 1, 3], [1]), "Bo wins!");
  assert.equal(headline([1, 3, 1], [0, 2]), "Ana and Cy win!");
  assert.equal(headline([1, 1, 1], [0, 1, 2]), "What a team!");
  assert.equal(headline([1, 1, 3], [0, 1], { teams: ["Red", "Red", "Blue"] }), "Team Red wins!");
  assert.equal(headline([1, 1], []), "A draw");
  assert.equal(headline([1, 1], [], { teams: ["Red", "Red"] }), "A draw");
  assert.equal(headline([1], []), "Nobody wins");
  assert.equal(headline([1, 2], [], { reason: "ENDED_EARLY" }), "Ended early");
  assert.equal(headline([], [], { outcome: "aborted", reason: "ABORTED" }), "Called off");
  assert.equal(headline([], [], { outcome: "aborted", reason: "SECOND_DROP" }), "No result");
});

test("a match that was cut short says why, and whether its points count", () => {
  const why = (outcome, reason) => explanation({ outcome, reason }, game);
  assert.equal(why("completed", null), null);
  assert.equal(why("completed", "ENDED_EARLY"), "The points so far count, but nobody wins.");
  assert.equal(why("aborted", "SECOND_DROP"), "A player dropped twice. Nobody scores.");
  assert.equal(why("aborted", "OUT_OF_CARDS"), "Out of cards. Nobody scores.");
  assert.equal(
    why("aborted", "INTERRUPTED"),
    "The server stopped during the match. Nobody scores.",
  );
});

test("the parts of a score have the game's words, and read as points", () => {
  const breakdown = { mvp: 1500, timeBonus: 0, wrongGuesses: -50 };
  const parts = scoreParts({ breakdown }, game).map((part) => part.replace("\u00a0", " "));
  assert.deepEqual(parts, ["Most valuable pusher +1,500", "Wrong guesses -50"]);
  assert.equal(worthInStandings({ partyScale: 1 }), null);
  assert.match(worthInStandings({ partyScale: 200 }), /adds 200 points/);
});
