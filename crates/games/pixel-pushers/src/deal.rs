//! Which levels a match plays.

use shindig_core::{Difficulty, PackNote, Plan, Rng, Scene};

use crate::versions::SHORTLIST_SINCE;
use crate::{Level, PixelPushers};

/// The tiers of a match, as many as it has levels.
const TIERS: [Difficulty; 5] =
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Medium, Difficulty::Hard];

/// See [`Game::review_pack`](shindig_core::Game::review_pack).
pub(crate) fn review(plan: &Plan<PixelPushers>) -> Vec<PackNote> {
    let own = plan.content.own();
    let count = plan.settings.total_levels as usize;
    let is_wanted = |level: &&Level| TIERS[..count].contains(&level.difficulty);
    // With too few of the tiers that it wants, a match borrows the others.
    let are_enough = own.iter().filter(is_wanted).count() >= count;
    let too_hard = PackNote::naming(
        &format!("A match of {count} levels has no hard one, so these are left out"),
        own.iter().filter(|level| !is_wanted(level)).map(|level| &level.name),
    );
    Vec::from_iter(too_hard.filter(|_| are_enough))
}

/// The positions in the pack of a match's levels, easiest first. A tier that has run out borrows
/// from the nearest, and a level is repeated only when the whole pack has been played.
pub(crate) fn deal(scene: &Scene<PixelPushers>, recent: &[String], rng: &mut Rng) -> Vec<u32> {
    let pack = scene.content;
    let goes_first = pack.goes_first(recent);
    let tier = |position: u32| pack[position as usize].difficulty as u8;
    let freshest = match scene.rules_version {
        ..SHORTLIST_SINCE => pack.freshest_first(recent, rng),
        _ => pack.shortlist(recent, &pack.index().tiers(), rng),
    };
    let mut chosen = Vec::new();
    for &wanted in &TIERS[..scene.settings.total_levels as usize] {
        let best = freshest.iter().copied().min_by_key(|&position| {
            let uses = chosen.iter().filter(|&&taken| taken == position).count();
            (uses, !goes_first(position), tier(position).abs_diff(wanted as u8))
        });
        chosen.extend(best);
    }
    chosen.sort_by_key(|&position| tier(position));
    chosen
}
