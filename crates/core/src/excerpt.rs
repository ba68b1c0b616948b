//! A value in a document, for code that compares documents without reading their long lists.

use crate::AnyList;
use crate::long_list::{PLACEHOLDER, count_lists};

/// One JSON value of a [`Document`](crate::Document), or any JSON text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excerpt<'a> {
    outline: &'a str,
    lists: &'a [AnyList],
}

impl<'a> Excerpt<'a> {
    pub(crate) fn new(outline: &'a str, lists: &'a [AnyList]) -> Self {
        Self { outline, lists }
    }

    /// Its JSON, in which each long list is an empty array with a tab between its brackets.
    pub fn outline(self) -> &'a str {
        self.outline
    }

    /// The value whose outline is `part`, which must be a slice of this one's.
    pub fn within(self, part: &'a str) -> Self {
        if self.lists.is_empty() {
            return part.into();
        }
        let start = part.as_ptr().addr() - self.outline.as_ptr().addr();
        let lists = &self.lists[count_lists(&self.outline[..start])..];
        Self { outline: part, lists: &lists[..count_lists(part)] }
    }

    /// The long lists in it, in their order.
    pub fn lists(self) -> &'a [AnyList] {
        self.lists
    }

    /// The long list that it is, if it is one.
    pub fn list(self) -> Option<&'a AnyList> {
        self.lists.first().filter(|_| self.outline == PLACEHOLDER)
    }

    /// Whether its whole JSON has more than this many bytes. It reads no further than that.
    pub fn is_longer_than(self, bytes: usize) -> bool {
        self.pieces().try_fold(bytes, |left, piece| left.checked_sub(piece.len())).is_none()
    }

    /// Its whole JSON, in pieces.
    pub fn pieces(self) -> impl Iterator<Item = &'a str> {
        let between = self.outline.splitn(self.lists.len() + 1, '\t').enumerate();
        between.flat_map(|(index, text)| {
            let list = self.lists.get(index).into_iter().flat_map(AnyList::pieces);
            std::iter::once(text).chain(list)
        })
    }
}

impl<'a> From<&'a str> for Excerpt<'a> {
    fn from(json: &'a str) -> Self {
        Self { outline: json, lists: &[] }
    }
}
