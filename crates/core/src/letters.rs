//! Letters that most keyboards lack.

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
