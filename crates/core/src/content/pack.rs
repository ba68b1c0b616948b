//! A checked, immutable collection of entries.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;

use super::collector::{Collector, name_of};
use super::json::{self, Layers};
use super::{Content, Loaded, PackError, sheet};
use crate::Checksum;

/// Text copied from a chat or a README often comes between two lines of backticks.
fn without_code_fence(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.and_then(|inner| inner.split_once('\n')).map_or(text, |(_language, body)| body)
}

/// A game's content, shared by its matches. Game state refers into it by position.
pub struct Pack<C: Content> {
    entries: Vec<C>,
    /// If it extends another pack, how many of its entries, from the first, were added.
    own: Option<usize>,
    index: C::Index,
    fingerprint: Checksum,
}

impl<C: Content> Pack<C> {
    /// The largest pack, in bytes of text.
    pub const MAX_BYTES: usize = 32 << 20;

    /// Reads a pack, skipping bad entries. The text is JSON or, for a game with
    /// [columns](Content::COLUMNS), a spreadsheet's CSV, pasted cells or a list. Decode a file
    /// with [`String::from_utf8_lossy`]: the error then names the line that was not UTF-8.
    ///
    /// # Errors
    /// If the text cannot be read at all, or too few entries are good.
    pub fn load(text: &str) -> Result<Loaded<Self>, PackError> {
        let mut collector = Collector::extending(&[]);
        let own = Self::read(text, &mut collector)?;
        Self::finish(collector, own)
    }

    /// Reads more entries on top of this pack. They become its [own](Self::own), with any that
    /// were added before. One with a known id, or the name of a built-in entry, replaces it.
    ///
    /// # Errors
    /// If the text cannot be read at all.
    pub fn extended(&self, text: &str) -> Result<Loaded<Self>, PackError> {
        let mut collector = Collector::extending(self);
        Self::read(text, &mut collector)?;
        let names: BTreeSet<_> = collector.entries.iter().filter_map(name_of).collect();
        let is_kept = |entry: &&C| !collector.ids.contains(entry.id());
        let is_no_twin = |entry: &&C| name_of(*entry).is_none_or(|name| !names.contains(&name));
        let (own, built_in) = self.split_at(self.own.unwrap_or(0));
        let own: Vec<_> = own.iter().filter(is_kept).collect();
        let built_in: Vec<_> = built_in.iter().filter(is_kept).filter(is_no_twin).collect();
        let own = json::read(&crate::json::text(&Layers { own, built_in }), &mut collector)?;
        Self::finish(collector, own)
    }

    /// The entries that a host gave: those that [extend](Self::extended) another pack, or else all.
    pub fn own(&self) -> &[C] {
        &self[..self.own.unwrap_or(self.len())]
    }

    /// Whether it has another pack's entries after its [own](Self::own).
    pub fn is_extended(&self) -> bool {
        self.own.is_some()
    }

    /// The text to store, from which [`Self::load`] gives the same pack.
    pub fn to_json(&self) -> String {
        write(self, self.own)
    }

    /// The pack that ships with the game, if it was compiled in.
    pub fn built_in() -> Option<Self> {
        Some(Self::load(C::BUILT_IN?).expect("a game's own pack loads").pack)
    }

    /// What the game worked out for the whole pack.
    pub fn index(&self) -> &C::Index {
        &self.index
    }

    /// Tells this pack from others, whatever file it was read from.
    pub fn fingerprint(&self) -> Checksum {
        self.fingerprint
    }

    /// Returns how many entries are the pack's own, if the text says so.
    fn read(text: &str, collector: &mut Collector<C>) -> Result<Option<usize>, PackError> {
        if text.len() > Self::MAX_BYTES {
            return Err(PackError::TooLarge { limit: Self::MAX_BYTES });
        }
        let text = without_code_fence(text.trim_start_matches('\u{feff}'));
        let is_json = C::COLUMNS.is_empty() || json::is_json(text);
        // UTF-16 decodes to text with a zero after each letter.
        if let Some(at) = text.find([char::REPLACEMENT_CHARACTER, '\0']) {
            let line = 1 + text[..at].replace("\r\n", "\n").matches(['\n', '\r']).count();
            let format = if is_json { "UTF-8" } else { "\"CSV UTF-8\"" };
            let message = format!("line {line} is not UTF-8 text; save the file as {format}");
            return Err(PackError::Unreadable(message));
        }
        if is_json {
            json::read(text, collector)
        } else {
            sheet::read(text, collector).map(|()| None)
        }
    }

    fn finish(collector: Collector<C>, own: Option<usize>) -> Result<Loaded<Self>, PackError> {
        let Collector { entries, skipped, remarks, .. } = collector;
        if entries.len() < C::MIN_ENTRIES {
            return Err(PackError::TooFew { good: entries.len(), needed: C::MIN_ENTRIES, skipped });
        }
        let index = C::index(&entries);
        let fingerprint = Checksum::of(&write(&entries, own));
        Ok(Loaded { pack: Self { entries, own, index, fingerprint }, skipped, remarks })
    }
}

fn write<C: Content>(entries: &[C], own: Option<usize>) -> String {
    match own.map(|count| entries.split_at(count)) {
        Some((own, built_in)) => crate::json::text(&Layers { own, built_in }),
        None => crate::json::text(&entries),
    }
}

impl<C: Content> Deref for Pack<C> {
    type Target = [C];

    fn deref(&self) -> &[C] {
        &self.entries
    }
}

impl<C: Content> fmt::Debug for Pack<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(C::id)).finish()
    }
}
