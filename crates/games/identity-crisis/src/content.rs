//! How a pack of identities is written and checked.

use std::collections::BTreeMap;

use shindig_core::{Column, Content, Flaw, tidy_list, tidy_text};

use crate::index::IdentityIndex;
use crate::input::GUESS_CHARS;
use crate::spelling::Spelling;
use crate::{Identity, STOCK_QUESTIONS};

const MAX_HINTS: usize = 3;
const MAX_ALIASES: usize = 50;
const MAX_TEXT_CHARS: usize = 300;

impl Content for Identity {
    type Index = IdentityIndex;
    const MIN_ENTRIES: usize = 3;
    #[cfg(feature = "built-in-pack")]
    const BUILT_IN: Option<&'static str> = Some(shindig_data::IDENTITIES);
    #[cfg(not(feature = "built-in-pack"))]
    const BUILT_IN: Option<&'static str> = None;
    const COLUMNS: &'static [Column] = &[
        Column::text("name")
            .also(&["fullname", "identity", "person", "character", "who", "identities", "people"])
            .or_else(&["celebrity", "celebrities", "word", "title", "item", "card", "answer"]),
        Column::text("category").also(&["type", "group", "kind"]).or("other"),
        Column::text("difficulty").also(&["level"]).or("easy"),
        Column::sentences("hints").also(&["clues"]).optional(),
        Column::phrases("aliases").also(&["alias", "aka", "alsoknownas", "nicknames"]).optional(),
    ];
    const EXAMPLE: &'static str = "\
        Name, Category, Hints\n\
        Ada Lovelace, Science, Coder\n\
        Pelé, Sport, From Brazil\n\
        Aunt Jo, Family, Bakes";

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        let aliases = self.aliases.as_deref_mut().unwrap_or_default();
        let longest = *GUESS_CHARS.end();
        tidy_text("name", &mut self.name, longest)?;
        tidy_text("id", &mut self.id, MAX_TEXT_CHARS)?;
        tidy_text("category", &mut self.category, MAX_TEXT_CHARS)?;
        tidy_list("hints", &mut self.hints, MAX_HINTS, MAX_TEXT_CHARS)?;
        tidy_list("aliases", aliases, MAX_ALIASES, longest)?;
        let is_unguessable = |text: &String| Spelling::of(text).is_empty();
        let unguessable = |field| Err(Flaw::new(field, "has no letter or digit to guess"));
        if is_unguessable(&self.name) {
            return unguessable("name".to_owned());
        }
        if let Some(index) = aliases.iter().position(is_unguessable) {
            return unguessable(format!("aliases[{index}]"));
        }
        let known = STOCK_QUESTIONS.map(|(key, _)| key);
        let mut keys = self.traits.iter().flat_map(BTreeMap::keys);
        keys.find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
            Err(Flaw::new("traits", format!("{key:?} is not one of {}", known.join(", "))))
        })
    }

    fn index(entries: &[Self]) -> IdentityIndex {
        IdentityIndex::of(entries)
    }
}
