//! The rules versions in which something changed.

/// A match is dealt from a shortlist of the pack.
pub(crate) const SHORTLIST_SINCE: u32 = 2;
/// Those who gave no answer, or played no round, are told apart.
pub(crate) const IDLERS_SINCE: u32 = 3;
