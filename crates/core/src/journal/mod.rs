//! The journal: a match's setup and timed inputs, as JSON Lines.

mod header;
mod line;
mod recorder;
mod replay;

pub use header::Header;
pub use line::{Act, End, Line};
pub(crate) use recorder::Recorder;
pub use replay::{JournalError, Replay, Shown};
