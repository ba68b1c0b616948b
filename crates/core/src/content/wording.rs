//! What counts in a header, and texts that are not content.

/// What counts in a header: `Item #2 (optional)`, `2nd item` and `Item B` are all `item`.
pub(super) fn word(header: &str) -> String {
    let header = without_note(header).to_lowercase();
    let is_label = |index: usize, part: &str| {
        (index > 0 && part.len() == 1)
            || (part.starts_with(|c: char| c.is_ascii_digit()) && part.len() <= 4)
    };
    let parts = header.split(|c: char| !c.is_alphanumeric()).enumerate();
    let parts = parts.filter(|&(index, part)| !is_label(index, part));
    parts.flat_map(|(_, part)| part.chars()).filter(|c| c.is_alphabetic()).collect()
}

pub(super) fn without_note(header: &str) -> &str {
    header.split_once('(').map_or(header, |(before, _)| before)
}

/// What a spreadsheet shows for a formula that failed, in any language, or for a narrow column:
/// `#SPILL!`, `#N/A`, `#¿NOMBRE?`, `Err:502` or `####`.
pub(super) fn is_formula_error(text: &str) -> bool {
    if let Some(code) = text.strip_prefix("Err:") {
        return code.trim().parse::<u16>().is_ok();
    }
    let Some(name) = text.strip_prefix('#') else { return false };
    let is_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_marked = name.ends_with(['!', '?']) || name.contains('/');
    (is_capitals && is_marked && !name.starts_with(' '))
        || ["NV", "GETTING_DATA"].contains(&name)
        || (name.len() > 1 && name.bytes().all(|byte| byte == b'#'))
}

/// A line for the reader alone. `#1` numbers a line, and `#REF!` is a fault to report.
pub(super) fn is_comment(line: &str) -> bool {
    let is_hash =
        line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    (is_hash && !is_formula_error(line))
        || ["//", "/*", "<!--", "-- "].iter().any(|mark| line.starts_with(mark))
}

/// A line drawn under a header, or between the parts of a list.
pub(super) fn is_rule(text: &str) -> bool {
    text.len() >= 3 && text.chars().all(|c| "-=_*~: ".contains(c))
}
