//! What the parties of a soak share.

use std::collections::{BTreeMap, BTreeSet};

use shindig_core::Rng;

/// What parties share, and what they have done.
pub struct Shared {
    pub url: String,
    pub http: ureq::Agent,
    pub rng: Rng,
    pub games: Vec<String>,
    pub counts: BTreeMap<&'static str, u64>,
    /// The games whose matches were seen to begin.
    pub played: BTreeSet<String>,
}
