//! How a game describes its pack as a spreadsheet.

/// One field of an entry, as a spreadsheet holds it. See [`Content::COLUMNS`](super::Content).
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub(super) field: &'static str,
    pub(super) synonyms: &'static [&'static str],
    pub(super) shape: Shape,
    pub(super) blank: Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Text,
    Phrases,
    Sentences,
}

/// What an empty cell, or a missing column, means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blank {
    Refused,
    Omitted,
    Default(&'static str),
}

impl Column {
    /// One text. The heading is the field's name.
    pub const fn text(field: &'static str) -> Self {
        Self { field, synonyms: &[], shape: Shape::Text, blank: Blank::Refused }
    }

    /// A list of short texts, in several columns or in one cell.
    pub const fn phrases(field: &'static str) -> Self {
        Self { shape: Shape::Phrases, ..Self::text(field) }
    }

    /// As [`Self::phrases`], but a comma does not end one.
    pub const fn sentences(field: &'static str) -> Self {
        Self { shape: Shape::Sentences, ..Self::text(field) }
    }

    /// Other headings for it, best first, in lower-case letters without spaces.
    pub const fn also(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    /// The field is left out where the sheet has nothing for it.
    pub const fn optional(self) -> Self {
        Self { blank: Blank::Omitted, ..self }
    }

    /// The text to use where the sheet has none.
    pub const fn or(self, default: &'static str) -> Self {
        Self { blank: Blank::Default(default), ..self }
    }

    pub(super) fn is_list(&self) -> bool {
        self.shape != Shape::Text
    }

    pub(super) fn is_required(&self) -> bool {
        self.blank == Blank::Refused
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.field].into_iter().chain(self.synonyms.iter().copied())
    }

    /// Splits a whole list written in one cell, at the strongest separator that it has.
    pub(super) fn split(&self, cell: &str) -> Vec<String> {
        // Converting a JSON pack to a sheet leaves its lists like this.
        if let Ok(members) = serde_json::from_str(cell) {
            return members;
        }
        let parts = match ['\n', '|', ';'].into_iter().find(|&mark| cell.contains(mark)) {
            Some(mark) => cell.split(mark).collect(),
            None if self.shape == Shape::Phrases => split_at_commas(cell),
            None => vec![cell],
        };
        parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).map(Into::into).collect()
    }
}

/// A comma inside brackets or a number, as in `1,000`, separates nothing.
fn split_at_commas(cell: &str) -> Vec<&str> {
    let is_digit = |at: usize| cell.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    for (at, character) in cell.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' if depth == 0 && !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)) => {
                parts.push(&cell[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&cell[start..]);
    parts
}
