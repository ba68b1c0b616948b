//! Cuts text into words, spelt as the plainest keyboard would type them.

use shindig_core::plain_spelling;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

/// The words of `text`. A run of digits is a word, and so is each sign that is read aloud.
pub(super) fn words(text: &str) -> Vec<String> {
    let letters = plain(text);
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for (index, &letter) in letters.iter().enumerate() {
        let next = letters.get(index + 1).copied().unwrap_or(' ');
        let is_within_word = previous.is_alphabetic() && next.is_alphabetic();
        let letter = match letter {
            '$' if is_within_word => 's',
            '!' if is_within_word => 'i',
            _ => letter,
        };
        let carries_on = is_in_word(previous) && previous.is_numeric() == letter.is_numeric();
        match (letter, words.last_mut()) {
            ('&' | '+', _) => words.push(letter.into()),
            ('#' | '♯', _) if previous.is_alphabetic() => words.push("#".into()),
            _ if !is_in_word(letter) => {}
            (_, Some(word)) if carries_on => word.push(letter),
            _ => words.push(letter.into()),
        }
        previous = letter;
    }
    words
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || (!letter.is_ascii() && is_combining_mark(letter))
}

/// Whether its script runs words together, as Chinese, Japanese and Thai do and Korean may.
pub(super) fn is_unspaced(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{109f}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7af}'
        | '\u{ff66}'..='\u{ff9f}'
        | '\u{20000}'..='\u{3ffff}')
}

fn plain(text: &str) -> Vec<char> {
    if text.is_ascii() {
        return text.chars().map(|letter| letter.to_ascii_lowercase()).collect();
    }
    // Unicode would take these apart into letters.
    let signless = text.chars().filter(|letter| !['™', '℠'].contains(letter));
    let bare = signless.nfkd().filter(|&letter| !is_optional(letter)).nfc();
    let mut plain = Vec::new();
    for letter in bare.flat_map(char::to_lowercase) {
        match plain_spelling(letter) {
            Some(spelling) => plain.extend(spelling.chars()),
            None if letter == 'þ' => plain.extend(['t', 'h']),
            None => plain.push(usual_form(letter)),
        }
    }
    plain
}

/// Accents, Hebrew and Arabic vowel points, the nukta and invisible characters. The marks that are
/// kept are the kana's voicing, the virama, and the vowels and tones of South and Southeast Asia.
fn is_optional(letter: char) -> bool {
    matches!(canonical_combining_class(letter), 1 | 7 | 10..=36 | 200..)
        || matches!(letter,
            '\u{ad}' | '\u{640}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}')
}

/// One form for the letters that Unicode keeps apart, and keyboards do not.
fn usual_form(letter: char) -> char {
    let shifted = |from: char, to: char| {
        char::from_u32(u32::from(letter) - u32::from(from) + u32::from(to)).unwrap_or(letter)
    };
    match letter {
        'ħ' => 'h',
        'ʼ' | 'ʻ' | 'ʾ' | 'ʿ' => '\'',
        'ٱ' => 'ا',
        'ی' | 'ى' => 'ي',
        'ک' => 'ك',
        'ة' => 'ه',
        'ァ'..='ヶ' => shifted('ァ', 'ぁ'),
        '\u{660}'..='\u{669}' => shifted('\u{660}', '0'),
        '\u{6f0}'..='\u{6f9}' => shifted('\u{6f0}', '0'),
        '\u{966}'..='\u{96f}' => shifted('\u{966}', '0'),
        _ => letter,
    }
}
