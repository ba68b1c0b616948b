//! How a match appears on the history page.

use shindig_core::{Digest, Pack};

use crate::words::Word;

/// `drawn` are the positions of the words that were drawn.
pub fn digest(drawn: &[u32], pack: &Pack<Word>) -> Digest {
    let words: Vec<_> = drawn.iter().map(|&word| pack[word as usize].text.clone()).collect();
    let summary = match &words[..] {
        [] => "Nothing was drawn".to_owned(),
        [a, b, c, _, ..] => format!("Drawn: {a}, {b}, {c} and {} more", words.len() - 3),
        few => format!("Drawn: {}", few.join(", ")),
    };
    Digest { summary, search: words, ..Digest::default() }
}
