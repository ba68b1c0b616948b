//! The options that say where things are stored, and for how long.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use shindig_core::Millis;
use shindig_store::{Error, Location, Retention, Store};

#[derive(clap::Args)]
pub(super) struct Database {
    /// A SQLite file, a postgres:// URL, or `memory` to keep nothing [default: a file in your data directory]
    #[arg(long, value_name = "PATH|URL", env = "SHINDIG_DATABASE", hide_env_values = true)]
    database: Option<String>,
}

impl Database {
    pub fn is_given(&self) -> bool {
        self.database.is_some()
    }

    pub fn is_memory(&self) -> bool {
        matches!(self.database.as_deref(), Some("memory" | ":memory:" | "sqlite::memory:"))
    }

    pub fn location(&self) -> Result<Location> {
        match &self.database {
            _ if self.is_memory() => bail!("this needs a database, and `memory` is none"),
            Some(text) => Ok(text.parse()?),
            None => {
                Ok(Location::Sqlite(default_file().context("name a database with --database")?))
            }
        }
    }

    /// Opens it beside any server that is running.
    pub async fn open(&self) -> Result<Store> {
        let location = self.location()?;
        Store::open(&location).await.with_context(|| format!("cannot use {location}"))
    }

    /// The same, for a command that would make no sense on a new file, as after a typing mistake.
    pub async fn open_existing(&self) -> Result<Store> {
        match self.location()? {
            Location::Sqlite(path) if !path.exists() => {
                bail!("there is no database at {}", path.display())
            }
            _ => self.open().await,
        }
    }

    /// Opens it and keeps servers out.
    pub async fn open_exclusive(&self) -> Result<Store> {
        let location = self.location()?;
        match Store::open_exclusive(&location).await {
            Err(error @ Error::InUse) => {
                bail!(
                    "cannot use {location}: {error}; stop that one, or name another with --database"
                )
            }
            opened => opened.with_context(|| format!("cannot use {location}")),
        }
    }
}

/// Named for the program, so that products with different games do not share their rooms.
fn default_file() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let folder = etcetera::base_strategy::choose_native_strategy()?.data_dir();
    Ok(folder.join(program.file_stem().unwrap_or_default()).join("shindig.db"))
}

#[derive(clap::Args)]
pub(super) struct Keep {
    /// How long a match's journal, and so its replay, is kept
    #[arg(long, value_name = "DAYS", env = "SHINDIG_KEEP_JOURNALS_DAYS", default_value_t = 90)]
    keep_journals_days: u32,
    /// How much journal text is kept, newest first, measured before compression
    #[arg(long, value_name = "MB", env = "SHINDIG_KEEP_JOURNALS_MB", default_value_t = 10_000)]
    keep_journals_mb: u32,
    /// How long results are kept [default: for ever]
    #[arg(long, value_name = "DAYS", env = "SHINDIG_KEEP_MATCHES_DAYS")]
    keep_matches_days: Option<u32>,
}

impl Keep {
    pub fn retention(&self) -> Retention {
        let days = |days| Millis(u64::from(days) * 24 * 60 * 60 * 1000);
        Retention {
            journal_age: Some(days(self.keep_journals_days)),
            journal_bytes: Some(u64::from(self.keep_journals_mb) * 1_000_000),
            match_age: self.keep_matches_days.map(days),
        }
    }
}
