//! `shindig check`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use serde_json::json;
use shindig_core::{Registry, Setup};
use shindig_server::PackFile;

use super::output::{self, printable};

/// Check a content pack, naming each bad entry; exits with 1 if there is one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shindig check ranking-file office-party.csv")]
pub(super) struct Check {
    /// The game's id; see `shindig games`
    game: String,
    /// The pack, as a list, CSV, .xlsx, .ods or JSON; - is standard input
    file: PathBuf,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, registry: &Registry) -> Result<ExitCode> {
        let game = registry.get(&self.game)?;
        ensure!(game.listing().has_content, "{} has no content pack", self.game);
        let mut notes = Vec::new();
        let loaded =
            PackFile::read(&super::input::read_pack(&self.file)?, &**game).and_then(|file| {
                notes.extend(file.note);
                game.with_pack(&file.text)
                    .inspect(|loaded| notes.extend_from_slice(&loaded.remarks))
            });
        if let (Ok(loaded), false) = (&loaded, self.json) {
            let smallest_party = Setup::numbered(0, game.info().min_players.into());
            notes.extend(loaded.pack.review_pack(&smallest_party).into_iter().map(|one| one.text));
        }
        let (entries, problems) = match &loaded {
            Ok(loaded) => (loaded.pack.pack().entries, &loaded.skipped[..]),
            Err(error) => (0, error.skipped()),
        };
        let mut out = output::stdout();
        let file = printable(self.file.display());
        let error = loaded.as_ref().err().map(printable);
        if self.json {
            let report = json!({ "entries": entries, "problems": problems, "error": error });
            output::json_line(&mut out, &report)?;
        } else {
            problems.iter().for_each(|problem| eprintln!("{file}: {}", printable(problem)));
            if error.is_none() {
                let noun = if entries == 1 { "entry" } else { "entries" };
                writeln!(out, "{file}: {entries} good {noun}, {} bad", problems.len())?;
            }
        }
        out.flush()?;
        notes.iter().for_each(|note| eprintln!("{file}: note: {}", printable(note)));
        match error {
            Some(error) => bail!("{file}: {error}"),
            None if problems.is_empty() => Ok(ExitCode::SUCCESS),
            None => Ok(ExitCode::FAILURE),
        }
    }
}
