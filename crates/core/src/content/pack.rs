//! A checked, immutable collection of entries.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;

use serde::{Serialize, de::DeserializeOwned};

use super::{Column, Flaw, Loaded, PackError, Problem, cells, json, sheet};
use crate::Checksum;

/// The most entries in one file, good or bad.
const MAX_ENTRIES: usize = 200_000;

/// One entry of a game's pack. `()` is for a game without content.
pub trait Content: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Whatever the game works out once for a whole pack.
    type Index: Default + Send + Sync;

    /// The fewest entries that a match can be played with.
    const MIN_ENTRIES: usize;

    /// The pack that ships with the game, as JSON.
    const BUILT_IN: Option<&'static str>;

    /// The fields as a spreadsheet's columns; with none, a pack can only be JSON. The first is the
    /// entry's name, from which its `id` is made if the sheet gives none.
    const COLUMNS: &'static [Column] = &[];

    /// Unique in the pack. A party remembers ids so as not to repeat itself.
    fn id(&self) -> &str;

    /// Tidies the entry and checks what its type cannot. A second call must change nothing.
    ///
    /// # Errors
    /// The first thing wrong with it.
    fn check(&mut self) -> Result<(), Flaw>;

    /// Builds the index.
    fn index(_entries: &[Self]) -> Self::Index {
        Self::Index::default()
    }
}

impl Content for () {
    type Index = ();
    const MIN_ENTRIES: usize = 0;
    const BUILT_IN: Option<&'static str> = Some("[]");

    fn id(&self) -> &str {
        ""
    }

    fn check(&mut self) -> Result<(), Flaw> {
        Err(Flaw::new("as a whole", "this game has no content"))
    }
}

/// An entry as a file gave it, before checking.
pub(super) struct Candidate<C> {
    pub place: String,
    /// In a sheet, the column that each field or member of a list came from.
    pub sources: Vec<(String, usize)>,
    pub entry: Result<C, Flaw>,
}

/// Sorts entries into good and bad as they are read, since a file's worth of candidates would take
/// a hundred times the file's size.
pub(super) struct Sieve<C> {
    entries: Vec<C>,
    skipped: Vec<Problem>,
    ids: BTreeSet<String>,
}

impl<C: Content> Sieve<C> {
    pub fn add(&mut self, Candidate { place, sources, entry }: Candidate<C>) {
        let checked = entry.and_then(|mut entry| {
            entry.check()?;
            if entry.id().is_empty() {
                return Err(Flaw::new("id", "is empty"));
            }
            if !self.ids.insert(entry.id().to_owned()) {
                return Err(Flaw::new("id", "is already used by an earlier entry"));
            }
            Ok(entry)
        });
        match checked {
            Ok(entry) => self.entries.push(entry),
            Err(flaw) => self.skipped.push(locate(place, &sources, flaw)),
        }
    }

    fn finish(self) -> Result<Loaded<Pack<C>>, PackError> {
        let Self { entries, skipped, .. } = self;
        if entries.len() < C::MIN_ENTRIES {
            return Err(PackError::TooFew { good: entries.len(), needed: C::MIN_ENTRIES, skipped });
        }
        let (index, fingerprint) = (C::index(&entries), Checksum::of(&crate::json::text(&entries)));
        Ok(Loaded { pack: Pack { entries, index, fingerprint }, skipped })
    }
}

pub(super) fn check_count(entries: usize) -> Result<(), PackError> {
    if entries > MAX_ENTRIES {
        return Err(PackError::Unreadable(format!("the pack has more than {MAX_ENTRIES} entries")));
    }
    Ok(())
}

/// Text copied from a chat or a README often comes between two lines of backticks.
fn without_code_fence(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.and_then(|inner| inner.split_once('\n')).map_or(text, |(_language, body)| body)
}

/// Adds the flawed cell's column to `place`, if the entry came from a sheet.
fn locate(place: String, sources: &[(String, usize)], flaw: Flaw) -> Problem {
    let list = flaw.field.split('[').next().unwrap_or_default();
    let source = |field: &str| sources.iter().find(|(known, _)| known == field);
    match source(&flaw.field).or_else(|| source(list)) {
        Some(&(_, column)) => Problem {
            place: format!("{place}, column {}", cells::letters(column)),
            flaw: Flaw::new(list, flaw.message),
        },
        None => Problem { place, flaw },
    }
}

/// A game's content, shared by its matches. Game state refers into it by position.
pub struct Pack<C: Content> {
    entries: Vec<C>,
    index: C::Index,
    fingerprint: Checksum,
}

impl<C: Content> Pack<C> {
    /// The largest pack, in bytes of text.
    pub const MAX_BYTES: usize = 32 << 20;

    /// Reads a pack, skipping bad entries. The text is JSON or, for a game with
    /// [columns](Content::COLUMNS), a spreadsheet's CSV or pasted cells. Decode a file with
    /// [`String::from_utf8_lossy`]: the error then names the line that was not UTF-8.
    ///
    /// # Errors
    /// If the text cannot be read at all, or too few entries are good.
    pub fn load(text: &str) -> Result<Loaded<Self>, PackError> {
        Self::read(text)?.finish()
    }

    /// Reads more entries on top of this pack. One with a known id replaces the old one.
    ///
    /// # Errors
    /// If the text cannot be read at all.
    pub fn extended(&self, text: &str) -> Result<Loaded<Self>, PackError> {
        let mut sieve = Self::read(text)?;
        let kept: Vec<_> = self.iter().filter(|entry| !sieve.ids.contains(entry.id())).collect();
        json::read(&crate::json::text(&kept), &mut sieve)?;
        sieve.finish()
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

    fn read(text: &str) -> Result<Sieve<C>, PackError> {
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
        let mut sieve = Sieve { entries: Vec::new(), skipped: Vec::new(), ids: BTreeSet::new() };
        let read = if is_json { json::read } else { sheet::read };
        read(text, &mut sieve).map(|()| sieve)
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
