//! Compares a guess with a word, forgiving case, accents, spacing and punctuation.

use shindig_core::plain_spelling;
use unicode_normalization::UnicodeNormalization;

/// How good a guess is, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Wrong,
    /// It has the word in it, or the word with a slip. To show it would give the word away.
    Close,
    Right,
}

/// The letters and digits of `text`, as the plainest keyboard would type them.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase).filter(|one| one.is_alphanumeric()) {
        match plain_spelling(letter) {
            Some(spelling) => plain.push_str(spelling),
            None => plain.push(letter),
        }
    }
    plain
}

pub fn judge(guess: &str, word: &str) -> Verdict {
    let longest_run = word.split_whitespace().count() + 1;
    let word = plain(word);
    let parts: Vec<_> = guess.split_whitespace().map(plain).collect();
    let whole = parts.concat();
    let slips = (word.chars().count() / 4).min(2);
    let mut runs = (1..=longest_run).flat_map(|length| parts.windows(length));
    let is_near = |run: &[String]| strsim::osa_distance(&run.concat(), &word) <= slips;
    if whole == word {
        Verdict::Right
    } else if whole.contains(&word) || runs.any(is_near) {
        Verdict::Close
    } else {
        Verdict::Wrong
    }
}
