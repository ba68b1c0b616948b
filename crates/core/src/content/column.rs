//! How a game describes its pack as a spreadsheet.

use super::split::split;

/// Every sheet may have this column.
pub(super) const ID: Column = Column::text("id").optional();

/// One field of an entry, as a spreadsheet holds it. See [`Content::COLUMNS`](super::Content).
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub(super) field: &'static str,
    synonyms: &'static [&'static str],
    fallbacks: &'static [&'static str],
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
    /// One text. The header is the field's name.
    pub const fn text(field: &'static str) -> Self {
        Self { field, synonyms: &[], fallbacks: &[], shape: Shape::Text, blank: Blank::Refused }
    }

    /// A list of short texts, in several columns or in one cell.
    pub const fn phrases(field: &'static str) -> Self {
        Self { shape: Shape::Phrases, ..Self::text(field) }
    }

    /// As [`Self::phrases`], but a comma does not end one.
    pub const fn sentences(field: &'static str) -> Self {
        Self { shape: Shape::Sentences, ..Self::text(field) }
    }

    /// Other headers for it, best first, in lower-case letters without spaces.
    pub const fn also(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    /// As [`Self::also`], for headers that count only in a sheet with none of the others. A list
    /// otherwise takes every column that names it.
    pub const fn or_else(self, fallbacks: &'static [&'static str]) -> Self {
        Self { fallbacks, ..self }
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

    /// Which of its headers `word` is, in the singular or the plural. The best is 0.
    pub(super) fn rank(&self, word: &str) -> Option<usize> {
        let mut headers = [&self.field].into_iter().chain(self.synonyms).chain(self.fallbacks);
        headers.position(|known| known.trim_end_matches('s') == word.trim_end_matches('s'))
    }

    /// Whether a header of this rank is the column's, where the sheet's best is `best`.
    pub(super) fn takes(&self, rank: usize, best: usize) -> bool {
        rank == best || (self.is_list() && rank <= self.synonyms.len())
    }

    /// Splits a whole list written in one cell, at the strongest separator that it has.
    pub(super) fn split(&self, cell: &str) -> Vec<String> {
        // Converting a JSON pack to a sheet leaves its lists like this.
        if let Ok(members) = serde_json::from_str(cell) {
            return members;
        }
        let parts = match ['\n', '|', ';'].into_iter().find(|&mark| cell.contains(mark)) {
            Some(mark) => cell.split(mark).collect(),
            None if self.shape == Shape::Phrases => split(cell, ','),
            None => vec![cell],
        };
        parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).map(Into::into).collect()
    }
}
