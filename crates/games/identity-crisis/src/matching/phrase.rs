//! A name or a guess, as words that each have a spelling and a meaning.

use super::{letters, numbers};

const SHORT_FORMS: [(&str, &str); 18] = [
    ("#", "sharp"),
    ("&", "and"),
    ("capt", "captain"),
    ("col", "colonel"),
    ("cpt", "captain"),
    ("dr", "doctor"),
    ("gen", "general"),
    ("jr", "junior"),
    ("lt", "lieutenant"),
    ("mr", "mister"),
    ("mrs", "missus"),
    ("mt", "mount"),
    ("pres", "president"),
    ("prof", "professor"),
    ("rev", "reverend"),
    ("sgt", "sergeant"),
    ("sr", "senior"),
    ("st", "saint"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// A number in digits or Roman numerals.
    Figure,
    /// A number in English.
    Numeral,
}

#[derive(Clone)]
pub(super) struct Word {
    pub written: String,
    /// The same for "Dr" and "Doctor", and for "VIII", "8th" and "Eighth".
    pub meant: String,
    pub kind: Kind,
}

pub(super) fn parse(text: &str) -> Vec<Word> {
    let spelt = letters::words(text);
    let mut words: Vec<Word> = Vec::new();
    let mut at = 0;
    while at < spelt.len() {
        let rest = &spelt[at..];
        let (kind, (meant, used)) = if let Some(figure) = numbers::figure(rest) {
            (Kind::Figure, figure)
        } else if let Some(numeral) = numbers::english(rest) {
            (Kind::Numeral, numeral)
        } else {
            (Kind::Plain, (meaning(&spelt, at).to_owned(), 1))
        };
        // "Richard the Third" is "Richard III".
        if let Some(the) = words.last_mut().filter(|_| kind != Kind::Plain)
            && the.meant == "the"
        {
            the.meant.clear();
        }
        words.push(Word { written: rest[..used].concat(), meant, kind });
        at += used;
    }
    words
}

fn meaning(spelt: &[String], at: usize) -> &str {
    let word = spelt[at].as_str();
    if word == "+" {
        // It joins two words in "Lilo + Stitch", and is part of the name in "C++".
        let is_word = |at: usize| spelt.get(at).is_some_and(|word| word != "+");
        return if at > 0 && is_word(at - 1) && is_word(at + 1) { "and" } else { "plus" };
    }
    SHORT_FORMS.iter().find(|&&(short, _)| short == word).map_or(word, |&(_, long)| long)
}

pub(super) fn written(words: &[Word]) -> Vec<&str> {
    words.iter().map(|word| word.written.as_str()).collect()
}

pub(super) fn meant(words: &[Word]) -> Vec<&str> {
    words.iter().map(|word| word.meant.as_str()).filter(|word| !word.is_empty()).collect()
}

/// Its numbers run together, since "nineteen eighty-four" is 1984.
pub(super) fn digits(words: &[Word]) -> String {
    words.iter().filter(|word| word.kind != Kind::Plain).map(|word| word.meant.as_str()).collect()
}

/// How many letters and digits it is written with.
pub(super) fn length(words: &[Word]) -> usize {
    let letters = words.iter().flat_map(|word| word.written.chars());
    letters.filter(|letter| letter.is_alphanumeric()).count()
}

/// The words run together: as written, as meant, and sorted. Phrases that share one are the same.
pub(super) fn keys(words: &[Word]) -> Vec<String> {
    let mut sorted = meant(words);
    sorted.sort_unstable();
    let mut keys = vec![written(words).concat(), meant(words).concat(), sorted.concat()];
    keys.retain(|key| !key.is_empty());
    keys.dedup();
    keys
}
