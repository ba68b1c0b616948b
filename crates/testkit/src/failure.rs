//! What went wrong, and how to see it again.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The promise that a game broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// The settings schema is sound.
    Settings,
    /// A match starts with any allowed players and settings.
    Start,
    /// Neither the game nor its bot panics.
    Panic,
    /// Every match ends, even if everyone idles.
    Ending,
    /// A refused input changes nothing, and has a code and a message.
    Refusal,
    /// One step of time and many give the same match, watched or not.
    Time,
    /// A saved and restored match carries on identically.
    Restore,
    /// The journal replays to the same checksums, output and results, which a `HashMap` prevents.
    Replay,
    /// A journal that the author recorded earlier still plays out as it did.
    Recording,
    /// A view that `keep_views` held back had not changed.
    StaleView,
    /// Inputs, views and events read back from their JSON.
    Json,
    /// An entity keeps its key from frame to frame.
    Keys,
    /// The results are well formed.
    Results,
    /// The digest has a fact for each seat and history filter.
    Digest,
    /// Nothing that a viewer is sent depends on a secret.
    Secrecy,
    /// The test itself tried something: an input was accepted, a secret changed and was compared,
    /// each version of the rules has a recording.
    Coverage,
}

/// A failed check.
#[derive(Clone, Debug)]
pub struct Failure {
    /// Which one.
    pub check: Check,
    /// What was found.
    pub message: String,
    /// The match up to that point, for `shindig replay`. Empty if no one match is to blame.
    pub journal: String,
}

impl Failure {
    pub(crate) fn new(check: Check, message: impl Into<String>) -> Self {
        Self { check, message: message.into(), journal: String::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { check, message, journal } = self;
        write!(f, "the {check:?} check failed: {message}")?;
        if !journal.is_empty() {
            // A journal can be thousands of lines long, so the finding is at both of its ends.
            write!(f, "\n\nThis journal reproduces it:\n{journal}\n{check:?}: {message}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Failure {}

/// Calls into a game, and gives the text of its panic, if any.
pub(crate) fn catch<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        format!("panicked: {}", text.or(panic.downcast_ref().copied()).unwrap_or("no message"))
    })
}
