//! Who gets which card.

use std::collections::BTreeSet;

use shindig_core::{Content, Difficulty, PackNote, Past, Plan, Rejection, Rng, Scene};

use crate::versions::SHORTLIST_SINCE;
use crate::{Identity, IdentityCrisis};

/// Picks a position in the pack for each player. In order of importance: none that the party met
/// lately, the host's own, different categories, and none harder than the party is ready for.
pub(crate) fn deal(
    scene: &Scene<IdentityCrisis>,
    past: &Past,
    rng: &mut Rng,
) -> Result<Vec<u32>, Rejection> {
    let pack = scene.content;
    let count = scene.players.count();
    check_size(pack, count)?;
    let hardest = hardest(past.party_round);
    let goes_first = pack.goes_first(&past.recent);
    let recent: BTreeSet<_> = past.recent.iter().map(String::as_str).collect();
    let mut deck = match scene.rules_version {
        ..SHORTLIST_SINCE => pack.freshest_first(&past.recent, rng),
        _ => pack.shortlist(&past.recent, &pack.index().piles(), rng),
    };
    // The older half of the used cards is shuffled back in once the fresh ones run out, or else a
    // player could work out their own card from the order of earlier matches.
    let fresh = deck.partition_point(|&card| !recent.contains(pack[card as usize].id()));
    let mut hand = Vec::new();
    if fresh < count {
        deck.truncate(count.max(deck.len() / 2));
        hand.extend(deck.drain(..fresh));
        rng.shuffle(&mut deck);
    } else {
        deck.truncate(fresh);
    }
    while hand.len() < count {
        let best = (0..deck.len()).min_by_key(|&index| {
            let Identity { category, difficulty, .. } = &pack[deck[index] as usize];
            let is_alike =
                |&&held: &&u32| pack[held as usize].category.eq_ignore_ascii_case(category);
            (
                !goes_first(deck[index]),
                hand.iter().filter(is_alike).count(),
                hardest.max(*difficulty),
            )
        });
        hand.push(deck.remove(best.expect("the deck has a card for every player")));
    }
    rng.shuffle(&mut hand);
    Ok(hand)
}

/// See [`Game::review_pack`](shindig_core::Game::review_pack).
pub(crate) fn review(plan: &Plan<IdentityCrisis>) -> Vec<PackNote> {
    let own = plan.content.own();
    let names = |test: fn(&Identity, Difficulty) -> bool| {
        let chosen = own.iter().filter(move |identity| test(identity, hardest(plan.party_round)));
        chosen.map(|identity| &identity.name)
    };
    let too_few = check_size(plan.content, plan.players).err();
    // With too few easier ones, the harder ones are dealt all the same.
    let are_enough = names(|one, hardest| one.difficulty <= hardest).count() >= plan.players.max(1);
    let too_hard = PackNote::naming(
        "Easier entries are dealt first this early in a party, so these may have to wait",
        names(|one, hardest| one.difficulty > hardest),
    );
    let unknown_to_bots = PackNote::naming(
        "Bots cannot answer questions about entries that have no traits",
        names(|one, _| one.traits.is_none()),
    );
    let notes = [
        too_few.map(|refusal| PackNote::new(refusal.message)),
        too_hard.filter(|_| are_enough),
        unknown_to_bots.map(PackNote::for_bots),
    ];
    notes.into_iter().flatten().collect()
}

fn check_size(pack: &[Identity], players: usize) -> Result<(), Rejection> {
    if pack.len() < players {
        let message =
            format!("The pack has {} identities, too few for {players} players.", pack.len());
        return Err(Rejection::new("TOO_FEW_IDENTITIES", message));
    }
    Ok(())
}

fn hardest(party_round: u32) -> Difficulty {
    match party_round {
        0 => Difficulty::Easy,
        1 | 2 => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}
