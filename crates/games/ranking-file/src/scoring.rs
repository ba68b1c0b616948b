//! A match's totals and awards.

use std::cmp::Reverse;

use serde_json::json;
use shindig_core::{Results, Scene, Seat};

use crate::RankingFile;
use crate::round::{Entry, PLACE, Round};
use crate::versions::IDLERS_SINCE;

/// Every number of rounds up to 6 divides this, which keeps means and variances whole too.
const ROUNDS: u64 = 60;

/// The rounds that one player has been scored in.
pub(crate) struct Record<'a>(Vec<&'a Entry>);

impl<'a> Record<'a> {
    pub fn of(seat: Seat, rounds: &'a [Round]) -> Self {
        Self(rounds.iter().filter_map(|round| round.entry(seat)).collect())
    }

    pub fn has_played(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn total(&self) -> i32 {
        self.sum(Entry::points)
    }

    pub fn exact_matches(&self) -> i32 {
        self.sum(|entry| entry.is_exact.into())
    }

    pub fn outlier_rounds(&self) -> i32 {
        self.sum(|entry| entry.is_outlier.into())
    }

    pub fn average_distance(&self) -> Option<f64> {
        self.mean().map(|mean| mean as f64 / (PLACE * ROUNDS) as f64)
    }

    fn sum(&self, part: impl Fn(&Entry) -> i32) -> i32 {
        self.0.iter().map(|entry| part(entry)).sum()
    }

    /// Those of the rounds that they answered, since a random order says nothing about them.
    fn distances(&self) -> impl Iterator<Item = u64> {
        self.0.iter().filter(|entry| !entry.is_idle).map(|entry| entry.distance)
    }

    fn mean(&self) -> Option<u64> {
        (self.distances().sum::<u64>() * ROUNDS).checked_div(self.distances().count() as u64)
    }

    fn variance(&self) -> Option<u128> {
        let mean = self.mean()?;
        let rounds = self.distances().count() as u128;
        let square = |distance: u64| u128::from((distance * ROUNDS).abs_diff(mean)).pow(2);
        (rounds >= 2).then(|| self.distances().map(square).sum::<u128>() / rounds)
    }
}

pub(crate) fn results(rounds: &[Round], scene: &Scene<RankingFile>) -> Results {
    let records: Vec<_> = scene.players.seats().map(|seat| Record::of(seat, rounds)).collect();
    let each = || records.iter();
    let if_any = |count: i32| (count > 0).then_some(count);
    let scores = each().map(|record| {
        [
            ("closeness", record.sum(|entry| entry.closeness_points)),
            ("exactOrder", record.sum(Entry::exact_points)),
            ("outlier", record.sum(|entry| entry.outlier_points)),
        ]
    });
    let means = each().map(|record| record.mean().map(Reverse));
    let outliers = each().map(|record| if_any(record.outlier_rounds()));
    let exacts = each().map(|record| if_any(record.exact_matches()));
    let variances = each().map(|record| record.variance().map(Reverse));
    let furthest = each().map(|record| record.distances().max().filter(|&most| most > 0));
    let mut results = Results::by_score(scores)
        .award("Basic", "Closest to the group overall", means)
        .award("Trendsetter", "The outlier in the most rounds", outliers)
        .award("Mind Meld", "Matched the group's order most often", exacts)
        .award("Consistent", "Kept the steadiest distance from the group", variances)
        .award("Hot Take", "Furthest from the group in a single round", furthest)
        .with_data(json!({ "roundsPlayed": rounds.len() }));
    if scene.rules_version >= IDLERS_SINCE && !rounds.is_empty() {
        results = results.without(|seat| !records[seat.index()].has_played());
        // One who never played must not break a tie of all who did.
        results.awards.retain(|award| award.seats.len() < results.rankings.len());
    }
    results
}
