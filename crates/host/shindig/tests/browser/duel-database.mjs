// A real database, as its operator and its faults meet it: from outside the server.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BINARY } from "./harness.mjs";
import { startProxy } from "./proxy.mjs";

const run = async (program, args) => (await promisify(execFile)(program, args)).stdout.trim();

/** An empty database of a `kind`, `sqlite` or `postgres`, until the test ends. */
export async function createDatabase(t, kind = "sqlite") {
  const folder = mkdtempSync(join(tmpdir(), "shindig-duel-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const database = kind === "sqlite" ? sqlite(folder) : await postgres(t);
  const admin = (...args) => run(BINARY, ["admin", "--database", database.location, ...args]);
  return {
    ...database,
    folder,
    /** Runs `shindig admin`, and returns what it prints. */
    admin,
    duel: async (...args) => JSON.parse(await admin("duel", ...args, "--json")),
    count: async (table) => Number(await database.sql(`SELECT COUNT(*) FROM ${table}`)),
  };
}

/** `hold(table)` makes every insert into it fail, and with it the transaction, until `release`. */
function sqlite(folder) {
  const location = join(folder, "duel.db");
  const sql = (text) => run("sqlite3", ["-cmd", ".timeout 30000", location, text]);
  const fail = "BEGIN SELECT RAISE(ABORT, 'held by the test'); END";
  return {
    location,
    served: location,
    sql,
    hold: (table) => sql(`CREATE TRIGGER hold_${table} BEFORE INSERT ON ${table} ${fail}`),
    release: (table) => sql(`DROP TRIGGER hold_${table}`),
  };
}

async function postgres(t) {
  const server = process.env.SHINDIG_TEST_POSTGRES;
  assert.ok(
    server,
    "set SHINDIG_TEST_POSTGRES to the URL of a PostgreSQL that may create databases",
  );
  const psql = (url, text) => run("psql", ["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", text, url]);
  const name = `shindig_duel_${randomBytes(6).toString("hex")}`;
  await psql(server, `CREATE DATABASE ${name}`);
  t.after(() => psql(server, `DROP DATABASE ${name} WITH (FORCE)`));
  const url = Object.assign(new URL(server), { pathname: `/${name}` });
  const sql = (text) => psql(url.href, text);
  await sql(
    "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'held by the test'; END $$",
  );
  const tap = await startTap(t, url);
  return {
    location: url.href,
    // The tap has to read what passes.
    served: Object.assign(new URL(tap.url), { search: "sslmode=disable" }).href,
    sql,
    tap,
    hold: (table) => sql(`CREATE TRIGGER hold BEFORE INSERT ON ${table} EXECUTE FUNCTION hold()`),
    release: (table) => sql(`DROP TRIGGER hold ON ${table}`),
  };
}

/** Stands between the server and PostgreSQL, and can keep back the answer to one commit. */
async function startTap(t, url) {
  let awaited;
  const overhear = (bytes, { way, connection }) => {
    if (way === "down") {
      connection.tell?.(connection.cut);
      return connection.tell ? null : bytes;
    }
    connection.transaction = (bytes.includes("BEGIN") ? "" : connection.transaction) + bytes;
    if (awaited && bytes.includes("COMMIT\0") && connection.transaction.includes(awaited.id)) {
      connection.tell = awaited.tell;
      awaited = undefined;
    }
    return bytes;
  };
  const server = { url, host: url.hostname, port: url.port || 5432 };
  const proxy = await startProxy(t, server, overhear);
  return {
    url: proxy.url,
    /** Settles once result `id` is committed and unanswered, with what cuts its connection. */
    loseAnswerTo: (id) =>
      new Promise((tell) => {
        awaited = { id, tell };
      }),
  };
}
