// One move and eight views as JSON, in the game of `src/scenes/vote.rs`. There are no sockets or
// credentials, undo is off, and starting matches is part of the cost.
import { createRequire } from "node:module";
import { printNanoseconds } from "../timing.mjs";

// Its entry points are folders, which only `require` can load.
const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { createMatch, getFilterPlayerView, ProcessGameConfig } = require("boardgame.io/internal");
const { Master } = require("boardgame.io/master");
const { Server } = require("boardgame.io/server");

const PLAYERS = 8;
const ROUNDS = 10;
const IDS = Array.from({ length: PLAYERS }, (_, seat) => String(seat));
const each = (/** @type {unknown} */ value) => IDS.map(() => value);

function vote({ G, playerID, random }, /** @type {number} */ suspect) {
  if (G.votes[playerID] !== null || !IDS[suspect]) return INVALID_MOVE;
  G.votes[playerID] = suspect;
  if (G.votes.includes(null)) return;
  G.lastTally = each(0);
  for (const [seat, named] of G.votes.entries()) {
    G.lastTally[named]++;
    if (named === G.spy) G.scores[seat]++;
  }
  G.votes = each(null);
  G.spy = random.Die(PLAYERS) - 1;
  G.round++;
}

const game = ProcessGameConfig({
  disableUndo: true,
  setup: ({ random }) => ({
    round: 0,
    spy: random.Die(PLAYERS) - 1,
    votes: each(null),
    scores: each(0),
    lastTally: each(0),
  }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { vote: { move: vote, client: false, redact: true } },
  endIf: ({ G }) => G.round === ROUNDS,
  playerView: ({ G: { round, scores, lastTally, spy, votes }, playerID }) => ({
    round,
    scores,
    lastTally,
    amSpy: IDS[spy] === playerID,
    myVote: votes[playerID],
    voted: votes.map((named) => named !== null),
  }),
});

// The server never listens: it is the only way to its in-memory storage.
const { db } = Server({ games: [game], origins: [] });
const viewFor = getFilterPlayerView(game);
let bytes = 0;
const master = new Master(game, db, {
  send() {},
  sendAll(update) {
    for (const id of IDS) bytes += JSON.stringify(viewFor(id, update).args).length;
  },
});

await printNanoseconds(PLAYERS * ROUNDS, async () => {
  db.createMatch("match", createMatch({ game, numPlayers: PLAYERS }));
  for (let move = 0; move < PLAYERS * ROUNDS; move++) {
    const playerID = IDS[move % PLAYERS];
    const payload = { type: "vote", args: [Math.floor((move * 5) / 3) % PLAYERS], playerID };
    await master.onUpdate({ type: "MAKE_MOVE", payload }, move, "match", playerID);
  }
  const { state } = db.fetch("match", { state: true });
  if (!state.ctx.gameover || bytes === 0) throw new Error("the match was not played through");
  db.wipe("match");
  db.log.delete("match");
});
