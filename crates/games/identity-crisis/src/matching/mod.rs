//! Which card some words name: in a guess, or in a hint.

mod answers;
mod letters;
mod mentions;
mod numbers;
mod phrase;
mod slips;
mod trimming;

use std::collections::BTreeMap;

use self::answers::{Claim, claims, last_word, listed_claims};
use self::phrase::Word;
use crate::Identity;

/// The cards that have one answer.
#[derive(Debug)]
struct Claimants {
    strongest: Claim,
    count: u32,
}

/// Every answer in a pack, so that nothing has to search it.
#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    /// By [key](phrase::keys).
    answers: BTreeMap<String, Claimants>,
    /// How many names end in each word.
    endings: BTreeMap<String, u32>,
}

impl Lexicon {
    pub fn of(identities: &[Identity]) -> Self {
        let mut lexicon = Self::default();
        for identity in identities {
            let ending = phrase::meant(&last_word(&identity.name)).concat();
            *lexicon.endings.entry(ending).or_default() += 1;
        }
        for identity in identities {
            for (key, claim) in listed_claims(&lexicon.answers_to(identity)) {
                let none = Claimants { strongest: claim, count: 0 };
                let claimants = lexicon.answers.entry(key).or_insert(none);
                claimants.strongest = claimants.strongest.min(claim);
                claimants.count += 1;
            }
        }
        lexicon
    }

    /// How well `guess` names `identity`, if it does: 1, less the share of letters mistyped.
    pub fn judge(&self, identity: &Identity, guess: &str) -> Option<f64> {
        let answers = self.answers_to(identity);
        let own = claims(answers.iter());
        let guess = phrase::parse(guess);
        for reading in trimming::readings(&guess) {
            if self.names_another(reading.tail, identity) {
                continue;
            }
            let keys = phrase::keys(reading.words);
            let ours = keys.iter().filter_map(|key| own.get(key).copied()).min();
            let best = keys.iter().filter_map(|key| Some(self.answers.get(key)?.strongest)).min();
            // It is exactly another card, and so neither a slip nor a longer way to say this one.
            if best.is_some_and(|best| ours.is_none_or(|ours| best < ours)) {
                return None;
            }
            let scores = answers.iter().filter_map(|answer| answer.score(&reading, &keys));
            if let Some(score) = scores.reduce(f64::max) {
                return Some(score);
            }
        }
        None
    }

    /// Whether a guess's tail holds another card's name, which this card does not itself show.
    fn names_another(&self, tail: &[Word], identity: &Identity) -> bool {
        if tail.is_empty() {
            return false;
        }
        let shown = phrase::meant(&phrase::parse(&identity.name)).concat();
        let words = phrase::meant(tail);
        (0..words.len()).any(|start| {
            let runs = (start..words.len()).map(|last| words[start..=last].concat());
            runs.take_while(|run| self.begins_an_answer(run)).any(|run| {
                let is_name =
                    self.answers.get(&run).is_some_and(|one| one.strongest == Claim::Name);
                is_name && !shown.contains(&run)
            })
        })
    }

    fn begins_an_answer(&self, start: &str) -> bool {
        let next = self.answers.range(start.to_owned()..).next();
        next.is_some_and(|(key, _)| key.starts_with(start))
    }
}
