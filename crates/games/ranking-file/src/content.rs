//! The pack: things worth arguing about.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shindig_core::{Column, Content, Difficulty, Flaw, tidy_list, tidy_text};

const MIN_ITEMS: usize = 3;
const MAX_ITEMS: usize = 1000;
const MAX_TEXT_CHARS: usize = 200;
const MAX_EMOJI_CHARS: usize = 32;

/// One entry of the pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    /// Unique in the pack.
    pub id: String,
    /// What the items are ranked as, such as `Best pizza topping`.
    pub name: String,
    /// Three or more, from which each round draws.
    pub items: Vec<String>,
    /// Shown beside the name.
    pub emoji: String,
    /// How hard it is to guess the group's order.
    pub difficulty: Difficulty,
}

impl Content for Category {
    type Index = CategoryIndex;
    const MIN_ENTRIES: usize = 1;
    #[cfg(feature = "built-in-pack")]
    const BUILT_IN: Option<&'static str> = Some(shindig_data::CATEGORIES);
    #[cfg(not(feature = "built-in-pack"))]
    const BUILT_IN: Option<&'static str> = None;
    const COLUMNS: &'static [Column] = &[
        Column::text("name").also(&["categoryname", "category", "title", "topic", "question"]),
        Column::phrases("items").also(&["options", "choices", "things"]).or_else(&["answers"]),
        Column::text("emoji").also(&["icon"]).or("📋"),
        Column::text("difficulty").also(&["level"]).or("easy"),
    ];
    const EXAMPLE: &'static str = "\
        Name, Items\n\
        Pets, Cat; Dog; Rat; Hen; Eel\n\
        Days, Mon; Tue; Wed; Thu; Fri";

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        tidy_text("name", &mut self.name, MAX_TEXT_CHARS)?;
        tidy_text("id", &mut self.id, MAX_TEXT_CHARS)?;
        tidy_text("emoji", &mut self.emoji, MAX_EMOJI_CHARS)?;
        tidy_list("items", &mut self.items, MAX_ITEMS, MAX_TEXT_CHARS)?;
        let mut seen = BTreeSet::new();
        if let Some(again) = self.items.iter().position(|item| !seen.insert(item.to_lowercase())) {
            let message = format!("{:?} is listed twice", self.items[again]);
            return Err(Flaw::new(format!("items[{again}]"), message));
        }
        if self.items.len() < MIN_ITEMS {
            let message = format!("at least {MIN_ITEMS} are needed, not {}", self.items.len());
            return Err(Flaw::new("items", message));
        }
        Ok(())
    }

    fn index(entries: &[Self]) -> CategoryIndex {
        CategoryIndex::of(entries)
    }
}

/// A pack's positions in two orders, to find categories without a search.
#[derive(Debug, Default)]
pub struct CategoryIndex {
    by_size: Vec<u32>,
    by_name: Vec<u32>,
}

impl CategoryIndex {
    fn of(pack: &[Category]) -> Self {
        let mut by_size: Vec<u32> = (0..pack.len() as u32).collect();
        let mut by_name = by_size.clone();
        by_size.sort_by_key(|&position| pack[position as usize].items.len());
        by_name.sort_by_key(|&position| &pack[position as usize].name);
        Self { by_size, by_name }
    }

    /// The positions of those with `items` or more.
    pub(crate) fn with_at_least(&self, items: usize, pack: &[Category]) -> &[u32] {
        let smaller = self.by_size.partition_point(|&one| pack[one as usize].items.len() < items);
        &self.by_size[smaller..]
    }

    /// The first with this name.
    pub(crate) fn named<'a>(&self, name: &str, pack: &'a [Category]) -> Option<&'a Category> {
        let place = self.by_name.partition_point(|&one| pack[one as usize].name.as_str() < name);
        let category = &pack[*self.by_name.get(place)? as usize];
        (category.name == name).then_some(category)
    }
}
