-- 1 once a match's summary, seats and standings are as this schema has them. A node of an older
-- release may still be running, and its matches get 0.
ALTER TABLE shindig_matches ADD COLUMN is_current BIGINT NOT NULL DEFAULT 0;
CREATE INDEX shindig_matches_outdated ON shindig_matches (finished_at, id) WHERE is_current = 0;

-- The leaderboards, with only the matches and wins that count. Only older releases add to
-- shindig_standings, and what it holds is moved here.
CREATE TABLE shindig_leaders (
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
CREATE INDEX shindig_leaders_by_best ON shindig_leaders (game, period, best DESC, player);
CREATE INDEX shindig_leaders_by_total ON shindig_leaders (game, period, total DESC, player);
CREATE INDEX shindig_leaders_by_wins ON shindig_leaders (game, period, wins DESC, player);

-- What players have chosen to be called on the leaderboards. NULL is their nickname.
CREATE TABLE shindig_public_names (
  player TEXT PRIMARY KEY,
  name TEXT
) /* clustered */;
