//! What a match remembers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shindig_core::{Answers, Millis, Pack, Players, Seat};

use crate::round::Round;
use crate::{Category, Settings};

pub(crate) const LOCK_IN_SECONDS: u32 = 3;

/// The state of a match of Ranking File.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RankingFile {
    pub(crate) phase: Phase,
    pub(crate) ends_at: Option<Millis>,
    /// From 1.
    pub(crate) round: u32,
    pub(crate) draws: Vec<Draw>,
    pub(crate) scored: Vec<Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Phase {
    CategoryReveal(Board),
    Ranking(Board),
    LockIn(Board),
    ResultsReveal,
    Transition,
    GameOver,
}

impl Phase {
    /// How long it lasts unless everyone is done sooner.
    pub fn duration(&self, settings: &Settings) -> Millis {
        Millis::seconds(match self {
            Self::CategoryReveal(_) => 3,
            Self::Ranking(_) => settings.ranking_duration,
            Self::LockIn(_) => LOCK_IN_SECONDS,
            Self::ResultsReveal => 8,
            Self::Transition => 2,
            Self::GameOver => 0,
        })
    }
}

/// The rankings of a round in play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Board {
    /// The order on the screen of each player who was dealt in.
    pub rankings: BTreeMap<Seat, Vec<u8>>,
    pub submitted: Answers<()>,
    /// Who has sent an order, locked or not. Older rules leave it empty, and so out of checksums.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub arranged: BTreeSet<Seat>,
}

impl Board {
    pub fn awaited(&self, players: &Players) -> impl Iterator<Item = Seat> {
        self.rankings.keys().copied().filter(|&seat| players.is_connected(seat))
    }
}

/// What one round ranks, as positions in the pack and in the category.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Draw {
    pub category: u32,
    pub items: Vec<u32>,
}

impl Draw {
    pub fn category<'a>(&self, pack: &'a Pack<Category>) -> &'a Category {
        &pack[self.category as usize]
    }

    /// The round's items, in the order that rankings refer to.
    pub fn items<'a>(&self, pack: &'a Pack<Category>) -> Vec<&'a str> {
        let all = &self.category(pack).items;
        self.items.iter().map(|&item| all[item as usize].as_str()).collect()
    }
}

impl RankingFile {
    pub(crate) fn draw(&self) -> &Draw {
        &self.draws[self.round as usize - 1]
    }
}
