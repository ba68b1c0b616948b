//! What is worked out once for a pack, so that a match never searches it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use shindig_core::Difficulty;

use crate::info::INFO;
use crate::matching::Lexicon;
use crate::old_matching::OldLexicon;
use crate::{Card, Identity};

/// Everything that names an identity in one pack; see [`Pack::index`](shindig_core::Pack::index).
#[derive(Debug, Default)]
pub struct IdentityIndex {
    lexicon: Lexicon,
    /// Made only if a match under older rules asks for it.
    old_lexicon: OnceLock<OldLexicon>,
    /// By position, each made when its card is first shown.
    hints: Vec<OnceLock<Vec<String>>>,
    has_traits: bool,
    /// Every position in the pack, in the order of what its card says.
    by_card: Vec<u32>,
    piles: Vec<Vec<u32>>,
}

impl IdentityIndex {
    pub(crate) fn of(identities: &[Identity]) -> Self {
        let mut all = Self {
            lexicon: Lexicon::of(identities),
            hints: vec![OnceLock::new(); identities.len()],
            has_traits: identities.iter().any(|identity| identity.traits.is_some()),
            ..Self::default()
        };
        all.by_card = (0..identities.len() as u32).collect();
        all.by_card.sort_by_key(|&position| face(&identities[position as usize]));
        all.piles = piles(identities);
        all
    }

    /// The first of the pack's identities that has this card.
    pub(crate) fn find<'a>(&self, card: &Card, pack: &'a [Identity]) -> Option<&'a Identity> {
        let wanted = (card.identity.as_str(), card.category.as_str());
        let place = self.by_card.partition_point(|&one| face(&pack[one as usize]) < wanted);
        let identity = &pack[*self.by_card.get(place)? as usize];
        (face(identity) == wanted).then_some(identity)
    }

    pub(crate) fn piles(&self) -> Vec<&[u32]> {
        self.piles.iter().map(Vec::as_slice).collect()
    }

    /// How well `guess` names `identity`, if it does: 1, less the share of letters mistyped.
    pub fn judge(&self, identity: &Identity, guess: &str) -> Option<f64> {
        self.lexicon.judge(identity, guess)
    }

    pub(crate) fn old_lexicon(&self, pack: &[Identity]) -> &OldLexicon {
        self.old_lexicon.get_or_init(|| OldLexicon::of(pack))
    }

    /// The hints of the pack's entry at `position`, with a gap wherever they name another entry.
    pub fn hints(&self, pack: &[Identity], position: usize) -> &[String] {
        self.hints[position].get_or_init(|| self.lexicon.discreet_hints(&pack[position]))
    }

    /// Whether there is any card about which a bot can answer.
    pub(crate) fn has_traits(&self) -> bool {
        self.has_traits
    }
}

fn face(identity: &Identity) -> (&str, &str) {
    (&identity.name, &identity.category)
}

/// For each difficulty, the positions in its largest categories, one category for each seat. With
/// some of each on the shortlist, a lopsided pack is dealt as evenly as it can be.
fn piles(identities: &[Identity]) -> Vec<Vec<u32>> {
    let mut tiers = BTreeMap::<Difficulty, BTreeMap<String, Vec<u32>>>::new();
    for (identity, position) in identities.iter().zip(0..) {
        let tier = tiers.entry(identity.difficulty).or_default();
        tier.entry(identity.category.to_ascii_lowercase()).or_default().push(position);
    }
    let largest = |tier: BTreeMap<String, Vec<u32>>| {
        let mut piles: Vec<_> = tier.into_values().collect();
        piles.sort_by_key(|pile| Reverse(pile.len()));
        piles.into_iter().take(INFO.max_players.into())
    };
    tiers.into_values().flat_map(largest).collect()
}
