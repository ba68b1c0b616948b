//! The best scores of one game and rules version, and who has been playing it.

use core::net::IpAddr;

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Seed};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Config, PlayerId, RunResult};
use crate::{Entry, Leaderboard};

const ENTRIES: usize = 10;
const ORIGINS: usize = 4;

/// A keyed hash of an address, long enough to tell a few apart and too short to give one away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Origin(u16);

impl Origin {
    pub const UNKNOWN: Self = Self(0);

    pub fn of(address: Option<IpAddr>, key: Seed) -> Self {
        let hash = |ip: IpAddr| xxh3_64_with_seed(ip.to_string().as_bytes(), xxh3_64(&key.0));
        address.map_or(Self::UNKNOWN, |ip| Self(hash(ip) as u16))
    }
}

/// A player's best only rises, so nothing below the last entry needs keeping.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Board {
    pub game_id: String,
    rules_version: String,
    pub used_at: Millis,
    best: Vec<(PlayerId, u64)>,
    /// The last few that sent a score, and when, the latest first. With none, the board is idle.
    #[serde(default)]
    origins: Vec<(Origin, Millis)>,
    #[serde(default)]
    founder: Option<PlayerId>,
}

impl Board {
    /// An empty board, for this result to go on.
    pub fn new(result: &RunResult) -> Self {
        Self {
            game_id: result.game_id.clone(),
            rules_version: result.rules_version.clone(),
            used_at: result.finished_at,
            best: Vec::new(),
            origins: Vec::new(),
            founder: Some(result.player),
        }
    }

    pub fn is_for(&self, result: &RunResult) -> bool {
        self.game_id == result.game_id && self.rules_version == result.rules_version
    }

    pub fn is_known(&self, config: &Config) -> bool {
        let mut known = config.known_versions.iter();
        known.any(|(game, version)| *game == self.game_id && *version == self.rules_version)
    }

    pub fn is_empty(&self) -> bool {
        self.best.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.origins.is_empty()
    }

    /// Whether it is in use, and this player started it and is still alone on it.
    pub fn is_private_to(&self, player: PlayerId) -> bool {
        !self.is_idle() && self.founder == Some(player) && self.best.len() <= 1
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.best.iter().map(|&(player, _)| player)
    }

    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.origins.iter().map(|&(origin, _)| origin)
    }

    pub fn note_use(&mut self, at: Millis, origin: Origin) {
        self.used_at = at;
        self.origins.retain(|&(known, _)| known != origin);
        self.origins.insert(0, (origin, at));
        self.origins.truncate(ORIGINS);
    }

    pub fn forget_old_uses(&mut self, now: Millis, config: &Config) {
        self.origins.retain(|&(_, at)| now < at + config.board_idle);
    }

    /// Mends a stored board: it may hold scores of 0, name no origins, or come from a clock that
    /// was ahead.
    pub fn reopen(&mut self, now: Millis) {
        self.best.retain(|&(_, score)| score > 0);
        self.used_at = self.used_at.min(now);
        self.origins.iter_mut().for_each(|(_, at)| *at = now.min(*at));
        if self.origins.is_empty() {
            self.note_use(self.used_at, Origin::UNKNOWN);
        }
    }

    /// Says whether the entries changed. A score of 0 takes no place.
    pub fn record(&mut self, result: &RunResult) -> bool {
        if result.score == 0 {
            return false;
        }
        let place = self.best.partition_point(|&(_, score)| score >= result.score);
        if place == ENTRIES || self.best[..place].iter().any(|&(id, _)| id == result.player) {
            return false;
        }
        self.best.retain(|&(id, _)| id != result.player);
        self.best.insert(place, (result.player, result.score));
        self.best.truncate(ENTRIES);
        true
    }

    pub fn view(&self) -> Leaderboard {
        let entry = |&(id, score): &(PlayerId, u64)| Entry { nickname: id.nickname(), score };
        Leaderboard {
            game_id: self.game_id.clone(),
            rules_version: self.rules_version.clone(),
            entries: self.best.iter().map(entry).collect(),
        }
    }
}
