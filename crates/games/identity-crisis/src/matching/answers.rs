//! The ways to name one card.

use std::collections::BTreeMap;

use super::phrase::{self, Word};
use super::trimming::{self, Trimmed};
use super::{Lexicon, slips};
use crate::Identity;

/// A last word shorter than this is not taken as an alias.
const MIN_SURNAME_LETTERS: usize = 4;

/// How an answer belongs to its card. Of two cards with the same answer, the earlier kind has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// With or without its article and its note.
    Name,
    Alias,
    /// The name without its title or tail, or its last word.
    Part,
}

/// One way to name a card.
pub(super) struct Answer {
    words: Vec<Word>,
    claim: Claim,
    lost_epithet: bool,
    /// Whether the lexicon has it. That stays small by leaving out most that contain a shorter one.
    is_listed: bool,
}

impl Answer {
    fn new(words: &[Word], claim: Claim) -> Self {
        Self { words: words.to_vec(), claim, lost_epithet: false, is_listed: false }
    }

    /// How well a guess, with these keys, gives this answer.
    pub fn score(&self, reading: &Trimmed, keys: &[String]) -> Option<f64> {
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

impl Lexicon {
    pub(super) fn answers_to(&self, identity: &Identity) -> Vec<Answer> {
        let mut answers = forms(&identity.name, Claim::Name);
        answers[0].is_listed = true;
        let barest = &answers[answers.len() - 1].words;
        let parts = self.parts(barest);
        answers.extend(parts);
        match &identity.aliases {
            Some(aliases) => {
                answers.extend(aliases.iter().flat_map(|one| forms(one, Claim::Alias)))
            }
            None => answers.extend(self.surname(&identity.name)),
        }
        answers
    }

    fn parts(&self, name: &[Word]) -> Vec<Answer> {
        let is_enough = |part: &Trimmed| {
            part.words.len() < name.len() && (!part.lost_title || self.stands_alone(part.words))
        };
        let answer = |part: Trimmed| Answer {
            lost_epithet: part.lost_epithet(),
            ..Answer::new(part.words, Claim::Part)
        };
        let parts = trimming::trimmings(name).into_iter().filter(is_enough);
        with_shortest_listed(parts.map(answer).collect())
    }

    fn surname(&self, name: &str) -> Option<Answer> {
        let word = last_word(name);
        let letters = phrase::written(&word).concat().matches(char::is_alphabetic).count();
        (letters >= MIN_SURNAME_LETTERS && self.stands_alone(&word))
            .then(|| Answer { is_listed: true, ..Answer::new(&word, Claim::Part) })
    }

    /// Whether the end of a name is enough: it is not just a number, and ends no other name.
    fn stands_alone(&self, end: &[Word]) -> bool {
        let names = self.endings.get(&phrase::meant(end).concat());
        !trimming::is_only_numbers(end) && names.is_none_or(|&names| names == 1)
    }
}

/// A name or an alias: first whole, and last without its note or its article.
fn forms(text: &str, claim: Claim) -> Vec<Answer> {
    let unnoted = trimming::without_notes(text);
    let mut forms = Vec::new();
    for text in [text].into_iter().chain((unnoted != text).then_some(&*unnoted)) {
        let words = phrase::parse(text);
        let bare = trimming::without_article(&words);
        forms.push(Answer::new(&words, claim));
        forms.extend((bare.len() < words.len()).then(|| Answer::new(bare, claim)));
    }
    with_shortest_listed(forms)
}

fn with_shortest_listed(mut answers: Vec<Answer>) -> Vec<Answer> {
    if let Some(shortest) = answers.iter_mut().rev().min_by_key(|answer| answer.words.len()) {
        shortest.is_listed = true;
    }
    answers
}

/// A card's strongest claim to each of its keys.
pub(super) fn claims<'a>(answers: impl Iterator<Item = &'a Answer>) -> BTreeMap<String, Claim> {
    let mut claims = BTreeMap::new();
    for Answer { words, claim, .. } in answers {
        for key in phrase::keys(words) {
            let strongest = claims.entry(key).or_insert(*claim);
            *strongest = (*claim).min(*strongest);
        }
    }
    claims
}

pub(super) fn listed_claims(answers: &[Answer]) -> BTreeMap<String, Claim> {
    claims(answers.iter().filter(|answer| answer.is_listed))
}

/// A hyphen does not end a word here, or "woman" would name Spider-Woman. Nor is it "Minecraft" in
/// "Steve from Minecraft".
pub(super) fn last_word(name: &str) -> Vec<Word> {
    let name = trimming::without_notes(name);
    let own = name.split(" from ").next().unwrap_or_default();
    phrase::parse(own.split_whitespace().next_back().unwrap_or_default())
}
