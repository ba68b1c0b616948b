//! The command line.

mod admin;
mod check;
mod database;
mod games;
mod limits;
mod load;
mod logging;
mod output;
mod replay;
mod serve;
mod signals;
mod sim;
mod types;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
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

fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, limit)?).0.into_owned())
}

/// Reads a file, or standard input for `-`, refusing one of more than `limit` bytes.
fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().take(limit + 1).read_to_end(&mut bytes),
        _ => {
            std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        }
    };
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    anyhow::ensure!(
        length as u64 <= limit,
        "{} is larger than {} MiB",
        path.display(),
        limit >> 20
    );
    Ok(bytes)
}

fn read_pack(path: &Path) -> Result<Vec<u8>> {
    read_bytes(path, shindig_core::Pack::<()>::MAX_BYTES as u64)
}
