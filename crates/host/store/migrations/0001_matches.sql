-- The number last given to a server.
CREATE TABLE shindig_fence (fence BIGINT NOT NULL);
INSERT INTO shindig_fence VALUES (0);

-- The servers that may write. `is_leaving` is 0 or 1.
CREATE TABLE shindig_nodes (
  fence BIGINT PRIMARY KEY,
  address TEXT NOT NULL,
  node_key TEXT NOT NULL,
  renewals BIGINT NOT NULL,
  is_leaving BIGINT NOT NULL
);

-- `owner` is a server's fence. An empty state only holds the code for a room that is being made.
CREATE TABLE shindig_rooms (
  code TEXT PRIMARY KEY,
  owner BIGINT NOT NULL,
  saved_at BIGINT NOT NULL,
  state BYTEA NOT NULL
);

CREATE TABLE shindig_packs (
  hash TEXT PRIMARY KEY,
  used_at BIGINT NOT NULL,
  content BYTEA NOT NULL
);

CREATE TABLE shindig_journal_chunks (
  match_id TEXT NOT NULL,
  start BIGINT NOT NULL,
  bytes BIGINT NOT NULL,
  written_at BIGINT NOT NULL,
  lines BYTEA NOT NULL,
  PRIMARY KEY (match_id, start)
);

-- The results. A row is written once and never changed.
CREATE TABLE shindig_matches (
  id TEXT PRIMARY KEY,
  finished_at BIGINT NOT NULL,
  format BIGINT NOT NULL,
  summary TEXT NOT NULL,
  record BYTEA NOT NULL
);
CREATE INDEX shindig_matches_by_time ON shindig_matches (finished_at, id);

-- The finished matches whose journals have not been pruned.
CREATE TABLE shindig_journals (
  finished_at BIGINT NOT NULL,
  match_id TEXT NOT NULL,
  pack TEXT NOT NULL,
  bytes BIGINT NOT NULL,
  PRIMARY KEY (finished_at, match_id)
) /* clustered */;
CREATE INDEX shindig_journals_by_pack ON shindig_journals (pack);

-- Each person's matches, with all that their history is searched and sorted by.
CREATE TABLE shindig_seats (
  player TEXT NOT NULL,
  finished_at BIGINT NOT NULL,
  match_id TEXT NOT NULL,
  seat BIGINT NOT NULL,
  game TEXT NOT NULL,
  score BIGINT,
  place BIGINT,
  duration BIGINT NOT NULL,
  numbers TEXT NOT NULL,
  labels TEXT NOT NULL,
  search TEXT NOT NULL,
  PRIMARY KEY (player, finished_at, match_id)
) /* clustered */;
CREATE INDEX shindig_seats_by_time ON shindig_seats (finished_at);

-- The leaderboards, which can be rebuilt from the results. The overall board's game is ''.
CREATE TABLE shindig_standings (
  game TEXT NOT NULL,
  period TEXT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  best BIGINT NOT NULL,
  total BIGINT NOT NULL,
  wins BIGINT NOT NULL,
  played BIGINT NOT NULL,
  PRIMARY KEY (game, period, player)
) /* clustered */;
CREATE INDEX shindig_standings_by_best ON shindig_standings (game, period, best DESC, player);
CREATE INDEX shindig_standings_by_total ON shindig_standings (game, period, total DESC, player);
CREATE INDEX shindig_standings_by_wins ON shindig_standings (game, period, wins DESC, player);
