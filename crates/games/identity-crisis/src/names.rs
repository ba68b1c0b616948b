//! Judges a guess, and finds identities without searching the pack.

use std::collections::{BTreeMap, BTreeSet};

use crate::spelling::Spelling;
use crate::{Card, Identity, deal};

/// A last word shorter than this is not taken as an alias.
const MIN_SURNAME_LETTERS: usize = 4;

/// Everything that names an identity in one pack; see [`Pack::index`](shindig_core::Pack::index).
#[derive(Debug, Default)]
pub struct Names {
    names: BTreeSet<String>,
    aliases: BTreeSet<String>,
    /// How many names end in each word.
    endings: BTreeMap<String, u32>,
    /// Every position in the pack, in the order of what its card says.
    by_card: Vec<u32>,
    piles: Vec<Vec<u32>>,
}

impl Names {
    pub(crate) fn of(identities: &[Identity]) -> Self {
        let mut all = Self::default();
        for identity in identities {
            all.names.extend(Spelling::of(&identity.name).keys());
            *all.endings.entry(last_word(identity)).or_default() += 1;
        }
        let aliases = identities.iter().flat_map(|identity| all.aliases_of(identity));
        all.aliases = aliases.flat_map(|alias| alias.keys()).collect();
        all.by_card = (0..identities.len() as u32).collect();
        all.by_card.sort_by_key(|&position| face(&identities[position as usize]));
        all.piles = deal::piles(identities);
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
        let (guess, name) = (Spelling::of(guess), Spelling::of(&identity.name));
        let is_among =
            |known: &BTreeSet<String>| guess.keys().iter().any(|key| known.contains(key));
        let score = |answer: &Spelling| {
            let slips = guess.slips_from(answer, forgiven_slips(answer))?;
            Some(1.0 - slips as f64 / answer.len() as f64)
        };
        let by_name = score(&name);
        if by_name != Some(1.0) && is_among(&self.names) {
            return None;
        }
        let best =
            self.aliases_of(identity).iter().filter_map(score).chain(by_name).reduce(f64::max);
        // Two identities may share an alias, but a slip does not turn theirs into ours.
        best.filter(|&score| score == 1.0 || !is_among(&self.aliases))
    }

    fn aliases_of(&self, identity: &Identity) -> Vec<Spelling> {
        if let Some(aliases) = &identity.aliases {
            return aliases.iter().map(|alias| Spelling::of(alias)).collect();
        }
        let word = last_word(identity);
        let is_long = word.chars().filter(|c| c.is_alphabetic()).count() >= MIN_SURNAME_LETTERS;
        let is_unique = self.endings.get(&word) == Some(&1);
        Vec::from_iter((is_long && is_unique).then(|| Spelling::of(&word)))
    }
}

fn face(identity: &Identity) -> (&str, &str) {
    (&identity.name, &identity.category)
}

/// A hyphen does not end a word here, or "woman" would name Spider-Woman.
fn last_word(identity: &Identity) -> String {
    let [word, _] = Spelling::of(identity.name.rsplit(' ').next().unwrap_or_default()).keys();
    word
}

fn forgiven_slips(answer: &Spelling) -> usize {
    match answer.len() {
        0..=4 => 0,
        5..=8 => 1,
        _ => 2,
    }
}
