//! The names of people and matches.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::Seed;

/// Who someone is across rooms, as the host's authentication says. No game or client sees it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(Arc<str>);

impl PlayerId {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T: Into<Arc<str>>> From<T> for PlayerId {
    fn from(id: T) -> Self {
        Self(id.into())
    }
}

/// Someone's number in one room. It is public, so it proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MemberId(pub u32);

/// A match's id, which is never used again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MatchId(pub String);

impl MatchId {
    /// An id from fresh random bytes, which must not be those that seed the match.
    pub fn random(bytes: Seed) -> Self {
        Self(hex::encode(&bytes.0[..16]))
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
