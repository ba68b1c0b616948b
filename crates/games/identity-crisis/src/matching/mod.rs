//! Which card some words name: in a guess, or in a hint.

mod letters;
mod mentions;
mod numbers;
mod phrase;
mod slips;
mod trimming;

use std::collections::BTreeMap;

use self::phrase::Word;
use self::trimming::Trimmed;
use crate::Identity;

/// A last word shorter than this is not taken as an alias.
const MIN_SURNAME_LETTERS: usize = 4;

/// How an answer belongs to its card. Of two cards with the same answer, the earlier kind has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// With or without its article and its note.
    Name,
    Alias,
    /// The name without its title or tail, or its last word.
    Part,
}

/// One way to name a card.
struct Answer {
    words: Vec<Word>,
    claim: Claim,
    lost_epithet: bool,
}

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
            for (key, claim) in claims(&lexicon.answers_to(identity)) {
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
        let own = claims(&answers);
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

    fn answers_to(&self, identity: &Identity) -> Vec<Answer> {
        let mut answers = Vec::new();
        let mut add = |words: &[Word], claim, lost_epithet| {
            answers.push(Answer { words: words.to_vec(), claim, lost_epithet });
        };
        let aliases = identity.aliases.iter().flatten().map(|alias| (alias, Claim::Alias));
        for (text, claim) in [(&identity.name, Claim::Name)].into_iter().chain(aliases) {
            let unnoted = trimming::without_notes(text);
            for text in [text].into_iter().chain(Some(&unnoted).filter(|&one| one != text)) {
                let words = phrase::parse(text);
                add(&words, claim, false);
                let bare = trimming::without_article(&words);
                if bare.len() < words.len() {
                    add(bare, claim, false);
                }
            }
        }
        let name = phrase::parse(&trimming::without_notes(&identity.name));
        for part in trimming::trimmings(&name) {
            let is_part = part.lost_title || !part.tail.is_empty();
            if is_part && (!part.lost_title || self.stands_alone(part.words)) {
                add(part.words, Claim::Part, part.lost_epithet());
            }
        }
        let surname = last_word(&identity.name);
        let letters = phrase::written(&surname).concat().matches(char::is_alphabetic).count();
        if identity.aliases.is_none()
            && letters >= MIN_SURNAME_LETTERS
            && self.stands_alone(&surname)
        {
            add(&surname, Claim::Part, false);
        }
        answers
    }

    /// Whether the end of a name is enough: it is not just a number, and ends no other name.
    fn stands_alone(&self, end: &[Word]) -> bool {
        let names = self.endings.get(&phrase::meant(end).concat());
        !trimming::is_only_numbers(end) && names.is_none_or(|&names| names == 1)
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

impl Answer {
    fn score(&self, reading: &Trimmed, keys: &[String]) -> Option<f64> {
        // Ivan the Great is not Ivan the Terrible.
        if self.lost_epithet && reading.lost_epithet() {
            return None;
        }
        if phrase::keys(&self.words).iter().any(|key| keys.contains(key)) {
            return Some(1.0);
        }
        let slips = slips::between(reading.words, &self.words)?;
        Some(1.0 - slips as f64 / phrase::length(&self.words).max(1) as f64)
    }
}

/// A card's strongest claim to each of its keys.
fn claims(answers: &[Answer]) -> BTreeMap<String, Claim> {
    let mut claims = BTreeMap::new();
    for Answer { words, claim, .. } in answers {
        for key in phrase::keys(words) {
            let strongest = claims.entry(key).or_insert(*claim);
            *strongest = (*claim).min(*strongest);
        }
    }
    claims
}

/// A hyphen does not end a word here, or "woman" would name Spider-Woman. Nor is it "Minecraft" in
/// "Steve from Minecraft".
fn last_word(name: &str) -> Vec<Word> {
    let name = trimming::without_notes(name);
    let own = name.split(" from ").next().unwrap_or_default();
    phrase::parse(own.split_whitespace().next_back().unwrap_or_default())
}
