//! Checks what a finished match leaves behind.

use std::collections::BTreeSet;

use shindig_core::{Digest, Filter, FilterKind, Game, Match, Outcome, Results, Seat};

use crate::failure::{Check, Failure};
use crate::run::Run;

pub fn check<G: Game>(run: &Run<G>) -> Result<(), Failure> {
    let log = run.read(Match::log)?;
    let starters = run.header.players.len();
    let seats = log.players.len();
    if let Some(flaw) = results_flaw(&log.final_results, starters, seats) {
        return Err(run.fail(Check::Results, format!("{flaw}: {:?}", log.final_results)));
    }
    match digest_flaw(&log.digest, G::INFO.history_filters, seats) {
        Some(flaw) => Err(run.fail(Check::Digest, flaw)),
        None => Ok(()),
    }
}

fn results_flaw(results: &Results, starters: usize, seats: usize) -> Option<&'static str> {
    if results.outcome == Outcome::Aborted {
        return None;
    }
    let Results { rankings, awards, .. } = results;
    let are_distinct = |list: &[Seat]| {
        let real: BTreeSet<_> = list.iter().filter(|seat| seat.index() < seats).collect();
        real.len() == list.len()
    };
    let ranked: Vec<_> = rankings.iter().map(|ranking| ranking.seat).collect();
    let rules = [
        (are_distinct(&ranked), "a seat is ranked twice, or does not exist"),
        (Seat::all(starters).all(|seat| ranked.contains(&seat)), "a player has no ranking"),
        (rankings.is_sorted_by_key(|ranking| ranking.rank), "the rankings are not best first"),
        (
            rankings.iter().zip(1..).all(|(ranking, place)| (1..=place).contains(&ranking.rank)),
            "a rank is 0, or is lower than its place in the list",
        ),
        (
            rankings.iter().filter(|ranking| !ranking.breakdown.is_empty()).all(|ranking| {
                let parts = ranking.breakdown.values().copied().map(i64::from);
                parts.sum::<i64>() == i64::from(ranking.score)
            }),
            "a breakdown does not add up to its score",
        ),
        (
            awards.iter().all(|award| {
                !award.title.is_empty() && !award.seats.is_empty() && are_distinct(&award.seats)
            }),
            "an award needs a title and distinct winners",
        ),
    ];
    rules.into_iter().find(|&(holds, _)| !holds).map(|(_, flaw)| flaw)
}

fn digest_flaw(digest: &Digest, filters: &[Filter], seats: usize) -> Option<String> {
    filters.iter().find_map(|&Filter { key, kind, .. }| {
        let seat = (0..seats).find(|&seat| {
            !digest.facts.get(seat).is_some_and(|facts| match kind {
                FilterKind::Select => facts[key].is_string(),
                FilterKind::Range => facts[key].is_number(),
                FilterKind::Boolean => facts[key].is_boolean(),
            })
        })?;
        Some(format!("seat {seat} has no fact that fits the {kind:?} filter {key:?}"))
    })
}
