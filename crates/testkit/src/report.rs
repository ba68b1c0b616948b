//! What a check covered.

use std::collections::BTreeSet;

/// What a check that passed had covered, for a test to assert on.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many matches were played.
    pub matches: u32,
    /// Each `phase` that a view had or, for a secret, in which a fork was made and compared.
    pub phases: BTreeSet<String>,
    /// The codes that probing inputs were refused with. Empty for a secret.
    pub refusals: BTreeSet<String>,
    /// How many messages were compared: with their replay, or across a changed secret. For
    /// recordings, how many checksums.
    pub compared: u64,
}
