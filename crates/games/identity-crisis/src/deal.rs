//! Who gets which card.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use shindig_core::{Content, Difficulty, Game, Past, Rejection, Rng, Scene};

use crate::{Identity, IdentityCrisis};

/// For each difficulty, the positions in its largest categories, one category for each seat. With
/// some of each on the shortlist, a lopsided pack is dealt as evenly as it can be.
pub(crate) fn piles(identities: &[Identity]) -> Vec<Vec<u32>> {
    let mut tiers = BTreeMap::<Difficulty, BTreeMap<String, Vec<u32>>>::new();
    for (identity, position) in identities.iter().zip(0..) {
        let tier = tiers.entry(identity.difficulty).or_default();
        tier.entry(identity.category.to_ascii_lowercase()).or_default().push(position);
    }
    let largest = |tier: BTreeMap<String, Vec<u32>>| {
        let mut piles: Vec<_> = tier.into_values().collect();
        piles.sort_by_key(|pile| Reverse(pile.len()));
        piles.into_iter().take(IdentityCrisis::INFO.max_players.into())
    };
    tiers.into_values().flat_map(largest).collect()
}

/// Picks a position in the pack for each player. In order of importance: none that the party met
/// lately, different categories, and none harder than the party is ready for.
pub(crate) fn deal(
    scene: &Scene<IdentityCrisis>,
    past: &Past,
    rng: &mut Rng,
) -> Result<Vec<u32>, Rejection> {
    let pack = scene.content;
    let count = scene.players.count();
    if pack.len() < count {
        let message = format!("The pack has {} identities, for {count} players.", pack.len());
        return Err(Rejection::new("TOO_FEW_IDENTITIES", message));
    }
    let hardest = match past.party_round {
        0 => Difficulty::Easy,
        1 | 2 => Difficulty::Medium,
        _ => Difficulty::Hard,
    };
    let recent: BTreeSet<_> = past.recent.iter().map(String::as_str).collect();
    let mut deck = match scene.rules_version {
        1 => pack.freshest_first(&past.recent, rng),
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
            (hand.iter().filter(is_alike).count(), hardest.max(*difficulty))
        });
        hand.push(deck.remove(best.expect("the deck has a card for every player")));
    }
    rng.shuffle(&mut hand);
    Ok(hand)
}
