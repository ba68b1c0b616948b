//! The trait that an entry of a pack implements.

use serde::{Serialize, de::DeserializeOwned};

use super::{Column, Flaw};

/// One entry of a game's pack. `()` is for a game without content.
pub trait Content: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Whatever the game works out once for a whole pack.
    type Index: Default + Send + Sync;

    /// The fewest entries that a match can be played with.
    const MIN_ENTRIES: usize;

    /// The pack that ships with the game, as JSON.
    const BUILT_IN: Option<&'static str>;

    /// The fields as a spreadsheet's columns; with none, a pack can only be JSON. The first is the
    /// entry's name, from which its `id` is made if the sheet gives none. If no other is required,
    /// a bare list of names is a pack.
    const COLUMNS: &'static [Column] = &[];

    /// A short pack, to show a host how one is written.
    const EXAMPLE: &'static str = "";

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
