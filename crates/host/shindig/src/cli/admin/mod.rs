//! `shindig admin`: the operator's commands. They work on the database, beside any running server.

mod duel;
mod upkeep;

use anyhow::Result;
use clap::Subcommand;
use serde::Serialize;

use super::database::Database;
use super::output::{json_line, stdout};

/// Look after a server's database
#[derive(clap::Args)]
#[command(mut_arg("database", |option| option.global(true)))]
pub(super) struct Admin {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

// What every command is given.
#[derive(clap::Args)]
struct Context {
    #[command(flatten)]
    database: Database,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(subcommand)]
    Duel(duel::Duel),
    Backup(upkeep::Backup),
    Restore(upkeep::Restore),
    Prune(upkeep::Prune),
    RebuildLeaderboards(upkeep::RebuildLeaderboards),
}

impl Admin {
    #[tokio::main(flavor = "current_thread")]
    pub async fn run(self) -> Result<()> {
        let context = &self.context;
        match self.command {
            Command::Duel(duel) => duel.run(context).await,
            Command::Backup(backup) => backup.run(context).await,
            Command::Restore(restore) => restore.run(context).await,
            Command::Prune(prune) => prune.run(context).await,
            Command::RebuildLeaderboards(rebuild) => rebuild.run(context).await,
        }
    }
}

impl Context {
    /// Prints `text` for a person, or `value` for a program.
    fn report(&self, text: &str, value: &impl Serialize) -> Result<()> {
        use std::io::Write;
        let mut out = stdout();
        if self.json {
            json_line(&mut out, value)?
        } else {
            writeln!(out, "{text}")?
        }
        Ok(out.flush()?)
    }
}
