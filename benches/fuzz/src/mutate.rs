//! Changes to single bytes mostly break JSON's syntax, so few of them get past the
//! parser to what is behind it. These keep the syntax.

use std::ops::Range;

use shindig_core::Rng;

const EDGES: &str = include_str!("../seeds/edges.txt");

/// Changes a word or a line. Now and then it gives nothing, for the caller to change bytes instead.
pub fn change_text(text: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let words = runs(text, |byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
    let lines = runs(text, |byte| byte != b'\n');
    let edges: Vec<_> = EDGES.lines().map(str::as_bytes).collect();
    let mut pick = |from: &[Range<usize>]| rng.pick(from).cloned().unwrap_or_default();
    let word = pick(&words);
    let other_word = pick(&words);
    let line = pick(&lines);
    let other_line = pick(&lines);
    let (place, new) = match rng.below(8) {
        0 | 1 => (word, rng.pick(&edges).expect("there are edges").to_vec()),
        2 => (word, text[other_word].to_vec()),
        3 => (line.start..line.start, [&text[other_line], b"\n"].concat()),
        4 => (line.start..text.len().min(line.end + 1), Vec::new()),
        _ => return None,
    };
    Some([&text[..place.start], &new, &text[place.end..]].concat())
}

/// Where `text` has unbroken runs of bytes that belong.
fn runs(text: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let pieces = text.split(|&byte| !belongs(byte)).scan(0, |next, piece| {
        let start = std::mem::replace(next, *next + piece.len() + 1);
        Some(start..start + piece.len())
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}
