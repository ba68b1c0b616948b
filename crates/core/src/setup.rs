//! Everything that a match starts from, besides its pack.

use serde_json::Value;

use crate::{Seed, SettingValues};

/// The players, seed and settings of a new match.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Use 32 fresh bytes from the operating system for a live match.
    pub seed: Seed,
    /// Names by seat.
    pub players: Vec<String>,
    /// Settings that differ from the defaults.
    pub settings: SettingValues,
    /// What the party has played before.
    pub past: Past,
    /// The version of the rules to play under. With none, it is the game's current one.
    pub rules_version: Option<u32>,
}

impl Setup {
    /// A first match with the default settings.
    pub fn new(
        seed: impl Into<Seed>,
        players: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let players = players.into_iter().map(Into::into).collect();
        Self { seed: seed.into(), players, ..Self::default() }
    }

    /// As [`Self::new`], for `count` players called `Player 1` and so on.
    pub fn numbered(seed: impl Into<Seed>, count: usize) -> Self {
        Self::new(seed, (1..=count).map(|number| format!("Player {number}")))
    }

    /// Changes one setting.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }
}

/// What the party has played before this match.
#[derive(Clone, Debug, Default)]
pub struct Past {
    /// Ids of content already used, oldest first.
    pub recent: Vec<String>,
    /// How many matches the party has played.
    pub party_round: u32,
}
