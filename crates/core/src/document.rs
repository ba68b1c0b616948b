//! Views as JSON, with whatever they have in common kept once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::{AnyList, Excerpt};

/// Texts are compared this many bytes at a time.
const STEP: usize = 16;
/// Sharing less than this saves nothing.
const LEAST_SHARED: usize = 256;

/// A JSON text that is cheap to clone. It shares the items of its [long lists](crate::LongList),
/// and what is left is its outline. Players' outlines often differ in one short passage, such as
/// the viewer's seat, and then each holds only that passage for itself. Views are otherwise much
/// of a room's memory.
#[derive(Clone, Debug)]
pub struct Document {
    base: Arc<str>,
    splice: Option<Arc<(Range<usize>, Box<str>)>>,
    lists: Option<Arc<[AnyList]>>,
}

impl Document {
    /// `outline` has a placeholder for each of `lists`.
    pub(crate) fn new(outline: &str, lists: Vec<AnyList>) -> Self {
        Self {
            base: outline.into(),
            splice: None,
            lists: (!lists.is_empty()).then(|| lists.into()),
        }
    }

    /// Takes its start and its end from `other`, if those are most of it. It has no splice yet.
    pub(crate) fn share_with(&mut self, other: &Self) {
        let text = &*self.base;
        if text.len() < LEAST_SHARED {
            return;
        }
        if other.has_outline(text.as_bytes()) {
            self.splice = other.splice.clone();
            self.base = other.base.clone();
            return;
        }
        let old = other.base.as_bytes();
        let new = text.as_bytes();
        let head =
            text.floor_char_boundary(shared(old.as_chunks().0.iter(), new.as_chunks().0.iter()));
        let [old_end, new_end] = [old, new].map(|bytes| bytes[head..].as_rchunks().1.iter().rev());
        let tail = new.len() - text.ceil_char_boundary(new.len() - shared(old_end, new_end));
        if head + tail >= LEAST_SHARED.max(old.len().max(new.len()) / 2) {
            let own = text[head..new.len() - tail].into();
            self.splice = Some(Arc::new((head..old.len() - tail, own)));
            self.base = other.base.clone();
        }
    }

    /// The whole text. It is written out afresh if it has long lists.
    pub fn text(&self) -> Arc<str> {
        if self.splice.is_none() && self.lists.is_none() {
            return self.base.clone();
        }
        self.read(|whole| whole.pieces().collect::<String>().into())
    }

    /// Lends the whole text to `reader`, with its long lists left as they are.
    pub fn read<T>(&self, reader: impl FnOnce(Excerpt) -> T) -> T {
        reader(Excerpt::new(&self.outline(), self.lists()))
    }

    pub(crate) fn is(&self, outline: &[u8], lists: &[AnyList]) -> bool {
        self.has_outline(outline) && self.lists() == lists
    }

    fn lists(&self) -> &[AnyList] {
        self.lists.as_deref().unwrap_or_default()
    }

    fn outline(&self) -> Cow<'_, str> {
        if self.splice.is_none() { Cow::Borrowed(&self.base) } else { self.parts().concat().into() }
    }

    fn has_outline(&self, text: &[u8]) -> bool {
        let parts = self.parts().map(str::as_bytes);
        // The lengths usually tell, without reading a large view once for each viewer.
        parts.iter().map(|part| part.len()).sum::<usize>() == text.len()
            && parts.into_iter().try_fold(text, <[u8]>::strip_prefix).is_some()
    }

    fn parts(&self) -> [&str; 3] {
        match self.splice.as_deref() {
            Some((cut, own)) => [&self.base[..cut.start], own, &self.base[cut.end..]],
            None => [&self.base, "", ""],
        }
    }
}

fn shared<'a, I: Iterator<Item = &'a [u8; STEP]>>(old: I, new: I) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count() * STEP
}

impl From<Arc<str>> for Document {
    fn from(base: Arc<str>) -> Self {
        Self { base, splice: None, lists: None }
    }
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Arc::<str>::from(text).into()
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.base, &other.base) && self.splice == other.splice {
            return self.lists() == other.lists();
        }
        self.is(other.outline().as_bytes(), other.lists())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn revised(old: &Document, text: &str) -> Document {
        let mut revision = Document::new(text, Vec::new());
        revision.share_with(old);
        revision
    }

    #[test]
    fn a_revision_reads_as_it_was_given_wherever_the_change_falls() {
        let whole = |start: usize, middle: &str| {
            Arc::<str>::from(["雷".repeat(start), middle.into(), "é".repeat(300 - start)].concat())
        };
        for start in 0..=300 {
            for [old, new] in [["李", "杏"], ["", "雷"], ["é", ""], ["é", "©"], ["1", "null"]]
            {
                let old = Document::from(whole(start, old));
                let new = whole(start, new);
                let revision = revised(&old, &new);
                assert_eq!(revision.text(), new);
                assert!(revision.splice.as_ref().is_some_and(|splice| splice.1.len() < 3 * STEP));
                assert!(revision != old && revision == Document::from(new.clone()));
                assert!(!revision.has_outline(format!("{new} ").as_bytes()));
            }
        }
    }

    #[test]
    fn a_text_that_is_mostly_new_keeps_nothing_of_the_old() {
        let old = Document::from("a".repeat(1000));
        assert!(revised(&old, &"a".repeat(300)).splice.is_none());
    }
}
