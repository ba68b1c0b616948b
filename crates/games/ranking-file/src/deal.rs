//! Which categories and items a match plays.

use shindig_core::{PackNote, Plan, Rejection, Rng, Scene};

use crate::RankingFile;
use crate::state::Draw;
use crate::versions::SHORTLIST_SINCE;

/// A draw for each round. A category comes up twice only if the pack has too few.
pub(crate) fn deal(
    scene: &Scene<RankingFile>,
    recent: &[String],
    rng: &mut Rng,
) -> Result<Vec<Draw>, Rejection> {
    let Scene { content: pack, settings, .. } = *scene;
    let wanted = settings.items_per_category as usize;
    let mut usable = match scene.rules_version {
        ..SHORTLIST_SINCE => pack.freshest_first(recent, rng),
        _ => pack.shortlist(recent, &[pack.index().with_at_least(wanted, pack)], rng),
    };
    usable.retain(|&category| pack[category as usize].items.len() >= wanted);
    if usable.is_empty() {
        return Err(Rejection::new("TOO_FEW_ITEMS", none_has(wanted)));
    }
    let draw = |&category: &u32| {
        let mut items: Vec<_> = (0..pack[category as usize].items.len() as u32).collect();
        rng.shuffle(&mut items);
        items.truncate(wanted);
        Draw { category, items }
    };
    Ok(usable.iter().cycle().take(settings.total_rounds as usize).map(draw).collect())
}

/// See [`Game::review_pack`](shindig_core::Game::review_pack).
pub(crate) fn review(plan: &Plan<RankingFile>) -> Vec<PackNote> {
    let pack = plan.content;
    let wanted = plan.settings.items_per_category as usize;
    let usable = pack.index().with_at_least(wanted, pack).len();
    let rounds = plan.settings.total_rounds;
    if usable == 0 {
        return vec![PackNote::new(none_has(wanted))];
    }
    let short = pack.own().iter().filter(|category| category.items.len() < wanted);
    let too_short = PackNote::naming(
        &format!("With {wanted} items per round, these have too few to be played"),
        short.map(|category| &category.name),
    );
    let repeats = (usable < rounds as usize).then(|| {
        PackNote::new(format!(
            "With {rounds} rounds and {usable} to choose from, a category will repeat."
        ))
    });
    too_short.into_iter().chain(repeats).collect()
}

fn none_has(items: usize) -> String {
    format!("No category in the pack has {items} items. Lower the items per round, or add some.")
}
