//! Cuts a run of text into the things that it lists.

/// The parts between each `mark`. One inside quotation marks separates nothing, nor does a comma
/// inside brackets or a number, as in `1,000`.
pub(super) fn split(text: &str, mark: char) -> Vec<&str> {
    let is_spaced = text.contains(", ");
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_u32;
    let mut quoted_until = quoted_length(text);
    for (at, character) in text.char_indices() {
        match character {
            _ if at < quoted_until => {}
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' if depth > 0 || is_in_number(&text[start..at], &text[at + 1..], is_spaced) => {}
            _ if character == mark => {
                parts.push(&text[start..at]);
                start = at + mark.len_utf8();
                quoted_until = start + quoted_length(&text[start..]);
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// Whether a comma marks thousands, unlike those of `Blink-182,50 Cent` and `U2,100 gecs`. Where
/// other commas have a space after them, it may also be the decimal mark of `1,5 litres`.
fn is_in_number(before: &str, after: &str, is_spaced: bool) -> bool {
    let stem = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let ends_in_number = stem.len() < before.len() && !stem.ends_with(char::is_alphabetic);
    let digits_after = after.bytes().take_while(u8::is_ascii_digit).count();
    let is_decimal = || is_spaced && digits_after > 0 && stem.trim_end().is_empty();
    ends_in_number && (digits_after == 3 || is_decimal())
}

/// How much of the start of `text` is a whole cell in quotation marks, or else 0.
pub(super) fn quoted_length(text: &str) -> usize {
    let Some(mut rest) = text.trim_start_matches(' ').strip_prefix('"') else { return 0 };
    while let Some((_, after)) = rest.split_once('"') {
        match after.strip_prefix('"') {
            Some(more) => rest = more,
            None => {
                let next = after.trim_start_matches(' ').chars().next();
                let ends_the_cell = next.is_none_or(|next| "\n\t,;|".contains(next));
                return if ends_the_cell { text.len() - after.len() } else { 0 };
            }
        }
    }
    0
}
