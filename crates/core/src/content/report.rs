//! What can be wrong with a pack.

use std::fmt;

use serde::Serialize;

/// What is wrong with one field of an entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Flaw {
    /// The field, as the pack spells it.
    pub field: String,
    /// What is wrong with it.
    pub message: String,
}

impl Flaw {
    /// A flaw in `field`.
    pub fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { field: field.into(), message: message.into() }
    }
}

/// The start of an author's text, in quotation marks, for a message.
pub(super) fn excerpt(text: &str) -> String {
    // Debug formatting would also escape accents and the vowels of many scripts.
    format!("\"{}\"", format!("{text:.40}").replace(char::is_control, " "))
}

/// An entry that was skipped, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// Where the entry is, such as `entry 3 (maze)` or `row 4, column B`.
    pub place: String,
    /// What is wrong with it.
    #[serde(flatten)]
    pub flaw: Flaw,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}: {}", self.place, self.flaw.field, self.flaw.message)
    }
}

/// A pack with the entries that had to be left out of it.
#[derive(Debug)]
pub struct Loaded<P> {
    /// The good entries.
    pub pack: P,
    /// The bad ones.
    pub skipped: Vec<Problem>,
    /// Sentences for the author, on what was passed over or could have been read another way.
    pub remarks: Vec<String>,
}

/// Why a file gave no playable pack.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// The file is past the size limit.
    #[error("the pack is larger than {} MiB", .limit >> 20)]
    TooLarge {
        /// The most bytes allowed.
        limit: usize,
    },
    /// The file as a whole could not be read.
    #[error("{0}")]
    Unreadable(String),
    /// Too little is left to play with.
    #[error("the pack has {good} usable entries, and the game needs at least {needed}")]
    TooFew {
        /// Entries that loaded.
        good: usize,
        /// The game's minimum.
        needed: usize,
        /// Entries that did not.
        skipped: Vec<Problem>,
    },
}

impl PackError {
    /// The bad entries that led to this error.
    pub fn skipped(&self) -> &[Problem] {
        match self {
            Self::TooFew { skipped, .. } => skipped,
            Self::TooLarge { .. } | Self::Unreadable(_) => &[],
        }
    }

    /// The error followed by its first few bad entries.
    pub fn with_details(&self) -> String {
        let details = self.skipped().iter().take(5);
        details.fold(self.to_string(), |text, problem| format!("{text}; {problem}"))
    }
}
