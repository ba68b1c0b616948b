//! `shindig replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use shindig_core::{Document, Millis, Registry, Seat, Shown, Viewer};
use shindig_protocol::{Shortening, diff_documents};

use super::output::{self, clock, printable};

const MAX_JOURNAL_BYTES: u64 = 256 << 20;

/// Run a journal, verify its checksums and show what one viewer got
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shindig replay m.jsonl --as 0 --json")]
pub(super) struct Replay {
    /// The journal, or - for standard input
    file: PathBuf,
    /// Whose eyes: a seat from 0, audience or spectator
    #[arg(long = "as", value_name = "VIEWER", default_value = "spectator", value_parser = viewer)]
    viewer: Viewer,
    /// Print one JSON object a line, frames included
    #[arg(long)]
    json: bool,
    /// Show frames too, with the entities that this viewer could see
    #[arg(long)]
    frames: bool,
}

impl Replay {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let journal = super::input::read_text(&self.file, MAX_JOURNAL_BYTES)?;
        let mut out = output::stdout();
        let mut written = Ok(());
        let frames = self.frames || self.json;
        let mut printer = Printer { out: &mut out, json: self.json, frames, last_view: None };
        let replay = shindig_core::Replay::run_documents(
            registry,
            &journal,
            Some(self.viewer),
            |at, shown| {
                if written.is_ok() {
                    written = printer.print(at, shown);
                }
            },
        );
        written?;
        let replay =
            replay.map_err(|error| anyhow!("{}: {}", self.file.display(), printable(error)))?;
        let seats = replay.game().players().count();
        let has_seat = self.viewer.seat().is_none_or(|seat| seat.index() < seats);
        ensure!(has_seat, "this match has seats 0 to {} only", seats - 1);
        if replay.passed_over() > 0 {
            out.flush()?;
            eprintln!(
                "{} checksums passed over: the game has changed shape since rules version {}",
                replay.passed_over(),
                replay.game().rules_version()
            );
        } else if !self.json {
            writeln!(out, "{} checksums verified", replay.verified())?;
        }
        Ok(output::results(&mut out, replay.game(), self.json)?)
    }
}

struct Printer<W> {
    out: W,
    json: bool,
    frames: bool,
    last_view: Option<Document>,
}

impl<W: Write> Printer<W> {
    fn print(&mut self, at: Millis, shown: Shown<Document>) -> io::Result<()> {
        let made;
        let (kind, body) = match shown {
            // People want what changed; programs want the whole view.
            Shown::View(view) if !self.json => {
                let before = self.last_view.replace(view.clone());
                made = diff_documents(before.as_ref(), Some(view), Shortening::Truncate);
                ("view", &*made)
            }
            Shown::View(view) => {
                made = view.text().to_string();
                ("view", &*made)
            }
            Shown::Event(event) => ("event", event),
            Shown::Frame(_) if !self.frames => return Ok(()),
            Shown::Frame(frame) => {
                made = frame.to_json().to_string();
                ("frame", &*made)
            }
            Shown::Rejected(seat, why) => {
                made =
                    json!({ "seat": seat, "code": why.code, "message": why.message }).to_string();
                ("rejected", &*made)
            }
        };
        let body = printable(body);
        if self.json {
            writeln!(self.out, r#"{{"at":{},"{kind}":{body}}}"#, at.0)
        } else {
            writeln!(self.out, "{:>9}  {kind:<8} {body}", clock(at))
        }
    }
}

fn viewer(text: &str) -> Result<Viewer, &'static str> {
    match text {
        "audience" => Ok(Viewer::Audience),
        "spectator" => Ok(Viewer::Spectator),
        seat => seat
            .parse()
            .map(|seat| Viewer::Player(Seat(seat)))
            .map_err(|_| "give a seat number, audience or spectator"),
    }
}
