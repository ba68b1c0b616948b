//! The rules versions in which something changed.

/// A match is dealt from a shortlist of the pack.
pub(crate) const SHORTLIST_SINCE: u32 = 2;
/// Only a player who moves earns a push or the magnet's bonus.
pub(crate) const EFFORT_SINCE: u32 = 3;
/// The team can win together, and is only those who take part: one who has left takes no start
/// position, and one who comes after the last level has no rank.
pub(crate) const TEAM_SINCE: u32 = 3;
