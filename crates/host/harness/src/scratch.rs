//! An empty database that is deleted when the test ends.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

/// An empty database, until it is dropped.
pub struct Scratch {
    /// Its path or URL.
    pub database: String,
    _folder: Option<TempDir>,
    /// A PostgreSQL server's URL, and the name of the database made on it.
    made: Option<(String, String)>,
}

impl Scratch {
    /// A file that does not exist yet, with a name that needs escaping.
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("a party, 100%.db").display().to_string();
        Self { database, _folder: Some(folder), made: None }
    }

    /// A database on the server that SHINDIG_TEST_POSTGRES names.
    pub fn postgres() -> Self {
        Self::postgres_with("")
    }

    /// With these options to `CREATE DATABASE`.
    pub fn postgres_with(options: &str) -> Self {
        let server =
            std::env::var("SHINDIG_TEST_POSTGRES").expect("SHINDIG_TEST_POSTGRES is a URL");
        let name = format!("shindig_test_{:016x}", getrandom::u64().unwrap());
        execute(&server, &format!("CREATE DATABASE {name} {options}"));
        let joint = if server.contains('?') { '&' } else { '?' };
        Self {
            database: format!("{server}{joint}dbname={name}"),
            _folder: None,
            made: Some((server, name)),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some((server, name)) = &self.made {
            execute(server, &format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}

/// Runs SQL on a thread of its own, so that tests with and without a runtime can call it.
pub fn execute(database: &str, sql: &str) {
    #[tokio::main(flavor = "current_thread")]
    async fn run(url: String, sql: String) {
        sqlx::any::install_default_drivers();
        let mut connection = AnyConnection::connect(&url).await.unwrap();
        connection.execute(AssertSqlSafe(sql)).await.unwrap();
        connection.close().await.unwrap();
    }
    let is_url = database.contains("://");
    let url =
        if is_url { database.into() } else { format!("sqlite:{}", database.replace('%', "%25")) };
    std::thread::scope(|scope| drop(scope.spawn(|| run(url, sql.into()))));
}
