//! The teams and roles that a game can ask for.

use serde::{Deserialize, Serialize};

/// One of a game's [teams](crate::GameInfo::teams), from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Team(pub u8);

impl Team {
    /// The team as an index into a list with one entry a team.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` teams.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(count).map(Self)
    }
}

/// One of a game's [roles](crate::GameInfo::roles), from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Role(pub u8);

impl Role {
    /// The role as an index into a list with one entry a role.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` roles.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(count).map(Self)
    }
}
