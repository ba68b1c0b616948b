//! The shared room: many clients, many runs, and what a game pays each tick.

mod clients;
mod player;
mod runs;
mod scoring;
mod service;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Part {
    /// The real server under connected clients who each send a batch a second
    Clients {
        #[arg(long, default_value_t = 10_000)]
        clients: usize,
        #[arg(long, default_value_t = 20)]
        seconds: u64,
    },
    /// The real server's memory while runs are started and finished as fast as it takes them
    Runs {
        #[arg(long, default_value_t = 1_000_000)]
        runs: usize,
    },
    /// The service alone, with no sockets and no surges, so that every batch is counted
    Service {
        #[arg(long, default_value_t = 1_000_000)]
        runs: u64,
    },
    /// One reading of the scoring context, in Rust and in Node
    Scoring,
}

pub fn measure(part: Part, quick: bool) -> Result<()> {
    match part {
        Part::Clients { .. } if quick => clients::measure(100, 2, quick),
        Part::Clients { clients, seconds } => clients::measure(clients, seconds, quick),
        Part::Runs { runs } => runs::measure(if quick { 1000 } else { runs }),
        Part::Service { runs } => service::measure(if quick { 10_000 } else { runs }),
        Part::Scoring => scoring::measure(),
    }
}
