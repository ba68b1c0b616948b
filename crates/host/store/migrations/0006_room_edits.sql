-- What has changed in each room since its state was stored. It is kept apart, because to change a
-- row of shindig_rooms is to write all of it again.
CREATE TABLE shindig_room_edits (
  code TEXT NOT NULL,
  number BIGINT NOT NULL,
  saved_at BIGINT NOT NULL,
  edit BYTEA NOT NULL,
  PRIMARY KEY (code, number)
) /* clustered */;
