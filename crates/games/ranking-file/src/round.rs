//! One round's scores. Everything is compared in whole numbers, so that ties are real ties.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Seat, shared_ranks};

const MAX_ROUND_POINTS: u32 = 200;
const EXACT_ORDER_BONUS: i32 = 100;
const OUTLIER_BONUS: i32 = 25;

/// One place of distance. Every group size up to 16 divides it, so a distance is a whole number
/// and rounds with different numbers of players can be compared.
pub(crate) const PLACE: u64 = 720_720;

/// A round that has been scored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    /// For each item, the sum of the places that it was given.
    sums: Vec<u32>,
    pub entries: Vec<Entry>,
}

/// One player's part in a [`Round`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub seat: Seat,
    pub ranking: Vec<u8>,
    /// In units of [`PLACE`].
    pub distance: u64,
    pub closeness_points: i32,
    pub outlier_points: i32,
    pub is_exact: bool,
    pub is_closest: bool,
    pub is_outlier: bool,
    /// They never touched the order. Older rules leave it false, and so out of checksums.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_idle: bool,
}

impl Round {
    /// Scores one or more rankings of the same items. An idle player's is scored for closeness, but
    /// badges and bonuses are decided among the others.
    pub fn score(
        rankings: &BTreeMap<Seat, Vec<u8>>,
        is_idle: impl Fn(Seat) -> bool,
        pays_outliers: bool,
    ) -> Self {
        let items = rankings.values().next().map_or(0, Vec::len);
        let sum = |item: usize| rankings.values().map(|ranking| u32::from(ranking[item])).sum();
        let mut round = Self { sums: (0..items).map(sum).collect(), entries: Vec::new() };
        let players = rankings.len() as u32;
        let consensus = round.consensus();
        let gap = |ranking: &Vec<u8>| -> u32 {
            let places = ranking.iter().zip(&round.sums);
            places.map(|(&place, &sum)| (u32::from(place) * players).abs_diff(sum)).sum()
        };
        let answers = || rankings.iter().filter(|&(&seat, _)| !is_idle(seat));
        let least = answers().map(|(_, ranking)| gap(ranking)).min();
        let most = answers().map(|(_, ranking)| gap(ranking)).max();
        let widest = players * (items * items / 2) as u32;
        let entry = |(&seat, ranking): (&Seat, &Vec<u8>)| {
            let gap = gap(ranking);
            let is_idle = is_idle(seat);
            let may_stand_out = !is_idle && least != most;
            let is_outlier = may_stand_out && most == Some(gap);
            let halves_up = (2 * MAX_ROUND_POINTS * (widest - gap) + widest) / (2 * widest);
            Entry {
                seat,
                ranking: ranking.clone(),
                distance: u64::from(gap) * PLACE / u64::from(players),
                closeness_points: halves_up as i32,
                outlier_points: if is_outlier && pays_outliers { OUTLIER_BONUS } else { 0 },
                is_exact: !is_idle && best_first(ranking) == consensus,
                is_closest: may_stand_out && least == Some(gap),
                is_outlier,
                is_idle,
            }
        };
        round.entries = rankings.iter().map(entry).collect();
        round
    }

    /// The group's order of the items.
    pub fn consensus(&self) -> Vec<usize> {
        best_first(&self.sums)
    }

    /// Each item's place in the group's order. Equal means share one: 1, 1, 3.
    pub fn places(&self) -> Vec<u32> {
        shared_ranks(&self.sums.iter().map(Reverse).collect::<Vec<_>>())
    }

    /// Each item's mean place.
    pub fn averages(&self) -> Vec<f64> {
        self.sums.iter().map(|&sum| f64::from(sum) / self.entries.len() as f64).collect()
    }

    pub fn entry(&self, seat: Seat) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.seat == seat)
    }

    /// The lowest seat whose entry `qualifies`.
    pub fn first(&self, qualifies: impl Fn(&Entry) -> bool) -> Option<Seat> {
        self.entries.iter().find(|entry| qualifies(entry)).map(|entry| entry.seat)
    }

    pub fn points(&self, seat: Seat) -> i32 {
        self.entry(seat).map_or(0, Entry::points)
    }
}

/// The items from the best place to the worst. Tied ones keep the round's order.
pub(crate) fn best_first<T: Ord>(places: &[T]) -> Vec<usize> {
    let mut items: Vec<_> = (0..places.len()).collect();
    items.sort_by_key(|&item| &places[item]);
    items
}

impl Entry {
    pub fn exact_points(&self) -> i32 {
        if self.is_exact { EXACT_ORDER_BONUS } else { 0 }
    }

    pub fn points(&self) -> i32 {
        self.closeness_points + self.exact_points() + self.outlier_points
    }

    pub fn has_outlier_bonus(&self) -> bool {
        self.outlier_points > 0
    }

    /// In places.
    pub fn distance(&self) -> f64 {
        self.distance as f64 / PLACE as f64
    }
}
