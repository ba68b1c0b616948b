//! The schema. To change it, add a file and a line here; one that has been released never changes.
//!
//! One file serves both databases, so columns are `BIGINT`, `DOUBLE PRECISION`, `TEXT` or `BYTEA`,
//! with no foreign keys or generated ids. Backups then take in a new table by themselves.

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::sql::{Dialect, Sql, row};

const MIGRATIONS: &[(i64, &str, &str)] = &[
    (1, "matches", include_str!("../migrations/0001_matches.sql")),
    (2, "duel", include_str!("../migrations/0002_duel.sql")),
    (3, "shared room", include_str!("../migrations/0003_shared_room.sql")),
    (4, "sponsors", include_str!("../migrations/0004_sponsors.sql")),
    (5, "earned wins", include_str!("../migrations/0005_earned_wins.sql")),
    (6, "room edits", include_str!("../migrations/0006_room_edits.sql")),
];

pub(crate) const TABLE: &str = "shindig_migrations";

/// Refuses a database that has a migration that this release does not know. It writes nothing.
pub(crate) async fn check(connection: &mut Connection) -> Result<()> {
    let applied = Sql::new("SELECT version FROM shindig_migrations", row![]);
    // A new database has no such table; any other fault shows again in `run`.
    let applied = applied.all::<(i64,)>(connection).await.unwrap_or_default();
    let is_unknown = |version: &i64| MIGRATIONS.iter().all(|known| known.0 != *version);
    let newest_unknown = applied.into_iter().map(|(version,)| version).filter(is_unknown).max();
    newest_unknown.map_or(Ok(()), |newest| Err(Error::Newer(newest)))
}

pub(crate) async fn run(connection: &mut Connection, dialect: Dialect) -> Result<()> {
    let migrations = MIGRATIONS.iter().map(|&(version, name, sql)| {
        // A checkout with Windows line ends must give the same checksums.
        let sql =
            sql.replace('\r', "").replace("/* clustered */", dialect.pick("WITHOUT ROWID", ""));
        let sql = AssertSqlSafe(sql).into_sql_str();
        Migration::new(version, name.into(), MigrationType::Simple, sql, false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.dangerous_set_table_name(TABLE);
    connection.migrate(&migrator).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => Error::Newer(version),
        other => sqlx::Error::from(other).into(),
    })
}
