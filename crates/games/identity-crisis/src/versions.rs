//! The rules versions in which something changed.

/// A match is dealt from a shortlist of the pack.
pub(crate) const SHORTLIST_SINCE: u32 = 2;
/// Guesses are read as people type them, drafts count, and hints name no other card.
pub(crate) const FORGIVING_SINCE: u32 = 3;
