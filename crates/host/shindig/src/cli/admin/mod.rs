//! `shindig admin`: the operator's commands. They work on the database, beside any running server.

mod context;
mod duel;
mod maintenance;

use anyhow::Result;
use clap::Subcommand;

use self::context::Context;

/// Look after a server's database
#[derive(clap::Args)]
#[command(mut_arg("database", |option| option.global(true)))]
pub(super) struct Admin {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    #[command(subcommand)]
    Duel(duel::Duel),
    Backup(maintenance::Backup),
    Restore(maintenance::Restore),
    Prune(maintenance::Prune),
    RebuildLeaderboards(maintenance::RebuildLeaderboards),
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
