//! The journal: a match's setup and timed inputs, as JSON Lines.

mod header;
mod line;
mod recorder;
mod replay;

pub use header::Header;
pub use line::{Act, End, Line};
pub(crate) use recorder::Recorder;
pub use replay::{JournalError, Replay, Shown};

/// The lines that are not blank, each with its number.
pub(crate) fn numbered_lines(journal: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = journal.trim_start_matches('\u{feff}').lines().zip(1..);
    lines.filter(|(text, _)| !text.trim().is_empty())
}
