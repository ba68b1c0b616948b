-- One row. A write under an earlier tenure is refused. The checkpoint holds a signing key.
CREATE TABLE shindig_shared_room (
  id BIGINT PRIMARY KEY,
  tenure BIGINT NOT NULL,
  checkpoint TEXT NOT NULL
);

-- Each finished run, as JSON, in the order of recording.
CREATE TABLE shindig_shared_runs (
  number BIGINT PRIMARY KEY,
  result TEXT NOT NULL
) /* clustered */;
