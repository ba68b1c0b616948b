//! Characters that most keyboards lack.

/// Whether it can act on a terminal, end a line, or turn the text after it round.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What people type for a lower-case letter that Unicode does not take apart.
///
/// The table never changes, since games' rules and stored search text depend on it.
///
/// ```
/// assert_eq!(shindig_core::plain_spelling('ß'), Some("ss"));
/// assert_eq!(shindig_core::plain_spelling('s'), None);
/// ```
pub fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'ς' => "σ",
        _ => return None,
    })
}
