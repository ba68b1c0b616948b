//! What storage costs: in CPU during play, in time at a restart, and in time for a query.

mod archive;
mod overhead;
mod queries;
mod restart;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Storage {
    part: Part,
    /// A SQLite file or PostgreSQL URL that may be written to [default: a temporary file]
    #[arg(long)]
    database: Option<String>,
    /// Another number of rooms to bring back, or of matches to store
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// The server's CPU at 200 rooms of Pixel Pushers, with the database and without
    Overhead,
    /// The time to bring 1,000 rooms back after `kill -9`
    Restart,
    /// Store 1,000,000 matches, or those of them that are missing
    Fill,
    /// The same, then time the history and leaderboard endpoints
    Queries,
}

impl Storage {
    pub fn measure(self, quick: bool) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let file = || folder.path().join("shindig.db").display().to_string();
        let database = &self.database.unwrap_or_else(file);
        let sizes = if quick { [20, 10_000] } else { [1000, 1_000_000] };
        let [rooms, matches] = sizes.map(|usual| self.size.unwrap_or(usual));
        match self.part {
            Part::Overhead => overhead::measure(database, quick),
            Part::Restart => restart::measure(database, rooms, quick),
            Part::Fill => archive::fill(database, matches),
            Part::Queries => {
                archive::fill(database, matches)?;
                queries::measure(database, matches)
            }
        }
    }
}
