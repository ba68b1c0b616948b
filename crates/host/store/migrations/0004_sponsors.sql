-- Stands for the address that opened the match's room. 0 is unknown.
ALTER TABLE shindig_journals ADD COLUMN sponsor BIGINT NOT NULL DEFAULT 0;
