//! Samples the seats of a large match, so that checking it costs little more than playing it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use shindig_core::{Players, Rng, To, Viewer};

/// Up to this many seats, or numbers of players, every one is checked.
pub const CHECKED_IN_FULL: usize = 16;
/// How many players of a larger match are, unless it has more teams.
const PLAYERS_SAMPLED: usize = 3;

/// The viewers in `among` or, in a crowd, the watchers and a few players, from every team.
pub fn viewers(players: &Players, among: To, rng: &mut Rng) -> Vec<Viewer> {
    let mut viewers: Vec<_> = among.viewers(players.count()).collect();
    if players.count() <= CHECKED_IN_FULL {
        return viewers;
    }
    rng.shuffle(&mut viewers);
    let mut teams = BTreeSet::new();
    let (mut sample, others): (Vec<_>, Vec<_>) = viewers
        .into_iter()
        .partition(|viewer| viewer.seat().is_none_or(|seat| teams.insert(players.team(seat))));
    sample.extend(others.into_iter().take(PLAYERS_SAMPLED.saturating_sub(teams.len())));
    sample
}

/// Every number of players in a short range. Of a long one, the three least, the middle and the most.
pub fn player_counts(range: RangeInclusive<u8>) -> BTreeSet<u8> {
    if range.len() <= CHECKED_IN_FULL {
        return range.collect();
    }
    let (least, most) = range.into_inner();
    [least, least + 1, least + 2, least.midpoint(most), most].into()
}
