//! The command line.

mod admin;
mod check;
mod database;
mod games;
mod input;
mod limits;
mod load;
mod logging;
mod output;
mod replay;
mod serve;
mod signals;
mod sim;
mod types;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::App;

/// Party games that the server referees. With no command, it serves them.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Games(games::Games),
    Sim(sim::Sim),
    Replay(replay::Replay),
    Check(check::Check),
    Load(load::Load),
    Types(types::Types),
    Admin(admin::Admin),
}

impl App {
    /// Reads the command line and does what it says.
    pub fn run(self) -> ExitCode {
        match Cli::parse().run(self) {
            Ok(code) => code,
            // As in `shindig replay m.jsonl | head`.
            Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }
}

impl Cli {
    fn run(self, app: App) -> Result<ExitCode> {
        let registry = &app.registry;
        match self.command.unwrap_or(Command::Serve(self.serve)) {
            Command::Serve(serve) => serve.run(app)?,
            Command::Games(games) => games.run(registry)?,
            Command::Sim(sim) => sim.run(registry)?,
            Command::Replay(replay) => replay.run(registry)?,
            Command::Check(check) => return check.run(registry),
            Command::Load(load) => load.run(registry)?,
            Command::Types(types) => types.run(registry)?,
            Command::Admin(admin) => admin.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let is_bare = error.chain().count() == 1;
    is_bare
        && error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
}
