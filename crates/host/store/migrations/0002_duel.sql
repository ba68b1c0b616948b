-- `revoked` is 0 or 1. An account is never deleted.
CREATE TABLE shindig_duel_accounts (
  id TEXT PRIMARY KEY,
  label TEXT NOT NULL UNIQUE,
  key_hash TEXT NOT NULL UNIQUE,
  revoked BIGINT NOT NULL
);
CREATE INDEX shindig_duel_accounts_by_revoked ON shindig_duel_accounts (revoked);

CREATE TABLE shindig_duel_sessions (
  token_hash TEXT PRIMARY KEY,
  account TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);
CREATE INDEX shindig_duel_sessions_by_account ON shindig_duel_sessions (account, expires_at);

-- The board, which a server raises to match the results.
CREATE TABLE shindig_duel_best (
  account TEXT PRIMARY KEY,
  score BIGINT NOT NULL
);

CREATE TABLE shindig_duel_reports (
  report TEXT PRIMARY KEY,
  reported_at BIGINT NOT NULL
);

CREATE TABLE shindig_duel_aborts (
  match_id TEXT PRIMARY KEY,
  ordered_at BIGINT NOT NULL
);
