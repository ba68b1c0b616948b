//! Backing up, restoring, pruning and rebuilding.

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use serde_json::json;
use shindig_server::Clock;
use shindig_store::{Error, Pruned};

use super::context::Context;
use crate::cli::database::Keep;

/// Copy the database to a new file, even while a server is using it
#[derive(clap::Args)]
pub(super) struct Backup {
    /// The file to make
    file: PathBuf,
}

impl Backup {
    pub async fn run(self, context: &Context) -> Result<()> {
        let store = context.database.open_existing().await?;
        let file = self.file.display();
        let rows = store.back_up(&self.file).await;
        store.close().await;
        let rows = rows.with_context(|| format!("cannot back up to {file}"))?;
        context.report(&format!("Backed up {rows} rows to {file}."), &json!({ "rows": rows }))
    }
}

/// Fill the database from a backup, while no server is using it
#[derive(clap::Args)]
pub(super) struct Restore {
    /// A file that `backup` made, of either kind of database
    file: PathBuf,
    /// Delete what the database holds now
    #[arg(long)]
    replace: bool,
}

impl Restore {
    pub async fn run(self, context: &Context) -> Result<()> {
        let file = self.file.display();
        // First, since opening the database makes or migrates it.
        let backup = shindig_store::Backup::read(&self.file).await;
        let backup = backup.with_context(|| format!("cannot restore from {file}"))?;
        let store = context.database.open_exclusive().await?;
        let rows = store.restore_from(&backup, self.replace).await;
        store.close().await;
        let rows = match rows {
            Err(error @ Error::NotEmpty) => bail!("{error}; add --replace to delete what it holds"),
            rows => rows.with_context(|| format!("cannot restore from {file}"))?,
        };
        context.report(&format!("Restored {rows} rows from {file}."), &json!({ "rows": rows }))
    }
}

/// Delete old journals, and old results if asked, as a server does every hour
#[derive(clap::Args)]
pub(super) struct Prune {
    #[command(flatten)]
    keep: Keep,
}

impl Prune {
    pub async fn run(self, context: &Context) -> Result<()> {
        let store = context.database.open_existing().await?;
        let pruned = store.prune(Clock::start().now(), &self.keep.retention()).await;
        store.close().await;
        let pruned @ Pruned { journals, matches, rooms, packs } = pruned?;
        let text = format!(
            "Deleted journals: {journals}, results: {matches}, rooms: {rooms}, packs: {packs}."
        );
        context.report(&text, &pruned)
    }
}

/// Work the leaderboards out afresh from the stored results
#[derive(clap::Args)]
pub(super) struct RebuildLeaderboards;

impl RebuildLeaderboards {
    pub async fn run(self, context: &Context) -> Result<()> {
        let store = context.database.open_existing().await?;
        let matches = store.rebuild_leaderboards().await;
        store.close().await;
        let matches = matches?;
        let text = format!("Rebuilt the leaderboards from {matches} results.");
        context.report(&text, &json!({ "matches": matches }))
    }
}
