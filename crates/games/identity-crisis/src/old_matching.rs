//! Judges a guess under versions 1 and 2 of the rules. Their matches replay only while this and
//! [`Spelling`] stay as they are.

use std::collections::{BTreeMap, BTreeSet};

use crate::Identity;
use crate::spelling::Spelling;

/// A last word shorter than this is not taken as an alias.
const MIN_SURNAME_LETTERS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct OldLexicon {
    names: BTreeSet<String>,
    aliases: BTreeSet<String>,
    /// How many names end in each word.
    endings: BTreeMap<String, u32>,
}

impl OldLexicon {
    pub fn of(identities: &[Identity]) -> Self {
        let mut all = Self::default();
        for identity in identities {
            all.names.extend(Spelling::of(&identity.name).keys());
            *all.endings.entry(last_word(identity)).or_default() += 1;
        }
        let aliases = identities.iter().flat_map(|identity| all.aliases_of(identity));
        all.aliases = aliases.flat_map(|alias| alias.keys()).collect();
        all
    }

    /// How well `guess` names `identity`, if it does: 1, less the share of letters mistyped.
    pub fn judge(&self, identity: &Identity, guess: &str) -> Option<f64> {
        let guess = Spelling::of(guess);
        let name = Spelling::of(&identity.name);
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
