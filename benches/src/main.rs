//! `shindig-bench`: measurements that need real processes. It runs on Linux, with two cores.

mod actions;
mod arena;
mod commands;
mod cpu;
mod duel;
mod games;
mod idle;
mod peers;
mod process;
mod rooms;
mod shared_room;
mod soak;
mod storage;
mod timing;

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

/// Measures the `shindig` binary that lies beside this one. Build both with --release.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// A few seconds at a small size: shows that the benchmark works, not how fast anything is
    #[arg(long, global = true)]
    quick: bool,
}

#[derive(Subcommand)]
enum Command {
    /// What an action costs as a drawing grows; it runs the `doodle` binary beside this one
    Actions,
    /// Rooms of 10, 16 and 100 with fog; it runs the `arena` binary beside this one
    Arena {
        #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=160))]
        seconds: u64,
        /// Only a room of this size
        #[arg(long)]
        players: Option<usize>,
    },
    /// The command line: sim, replay and check
    Commands,
    /// Private duels between bots, through a proxy that delays and stalls
    Duel {
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=2000))]
        duels: u16,
    },
    /// Every game through sockets: 20 rooms, 200 rooms, and 20 with 50 watchers each
    Games {
        only: Option<String>,
        #[arg(long, default_value_t = 15)]
        seconds: u64,
    },
    /// A storm of joins, and then the CPU and memory of rooms in which nobody plays
    Idle,
    /// Compare with the peers; benches/peers/run installs them and calls this
    Peers { only: Option<peers::Part> },
    /// One server under rooms of Pixel Pushers
    Rooms {
        server: rooms::Contender,
        #[arg(long, default_value_t = 200)]
        rooms: usize,
        #[arg(long, default_value_t = 10)]
        seconds: u64,
    },
    /// Time an in-process scene, in nanoseconds
    Scene { name: String },
    /// Whether memory stays flat under rooms of Pixel Pushers, while other parties come and go
    Soak {
        #[arg(long, default_value_t = 20)]
        rooms: u32,
        #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=1400))]
        minutes: u64,
    },
    /// The shared room of single-player games
    #[command(subcommand)]
    SharedRoom(shared_room::Part),
    /// What the database costs
    Storage(storage::Storage),
    #[command(hide = true)]
    Floor {
        rooms: usize,
        players: usize,
        #[arg(long)]
        reads_late: bool,
    },
}

fn main() -> Result<()> {
    let Cli { command, quick } = Cli::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    match command {
        Command::Actions => actions::run(quick),
        Command::Arena { seconds, players } => arena::run(players, seconds, quick),
        Command::Commands => commands::run(quick),
        Command::Games { only, seconds } => games::run(only.as_deref(), seconds, quick),
        Command::Duel { duels } => duel::run(duels.into(), quick),
        Command::Idle => idle::run(quick),
        Command::Peers { only } => peers::compare(only),
        Command::Rooms { server, rooms, seconds } => {
            let (rooms, seconds) = if quick { (20, 1) } else { (rooms, seconds) };
            rooms::measure(server, rooms, Duration::from_secs(seconds)).map(drop)
        }
        Command::Scene { name } => {
            let step = shindig_benches::scene(&name).context("there is no such scene")?;
            println!("{:.1}", timing::nanoseconds(Duration::from_secs(1), step));
            Ok(())
        }
        Command::Soak { rooms, minutes } => soak::run(rooms, minutes, quick),
        Command::SharedRoom(part) => shared_room::measure(part, quick),
        Command::Storage(storage) => storage.measure(quick),
        Command::Floor { rooms, players, reads_late } => {
            rooms::floor::serve(rooms, players, reads_late)
        }
    }
}
