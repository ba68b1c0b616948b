//! The pack: things worth arguing about.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shindig_core::{
    Column, Content, Difficulty, Flaw, Pack, PackNote, Plan, Rejection, Rng, Scene, tidy_list,
    tidy_text,
};

use crate::{Categories, RankingFile};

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
    type Index = Categories;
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

    fn index(entries: &[Self]) -> Categories {
        Categories::of(entries)
    }
}

/// See [`Game::review_pack`](shindig_core::Game::review_pack).
pub(crate) fn review(plan: &Plan<RankingFile>) -> Vec<PackNote> {
    let pack = plan.content;
    let wanted = plan.settings.items_per_category as usize;
    let usable = pack.index().with_at_least(wanted, pack).len();
    let rounds = plan.settings.total_rounds;
    if usable == 0 {
        return vec![PackNote::new(none_has(wanted))];
    }
    let short = pack.own().iter().filter(|category| category.items.len() < wanted);
    let too_short = PackNote::naming(
        &format!("With {wanted} items per round, these have too few to be played"),
        short.map(|category| &category.name),
    );
    let repeats = (usable < rounds as usize).then(|| {
        PackNote::new(format!(
            "With {rounds} rounds and {usable} to choose from, a category will repeat."
        ))
    });
    too_short.into_iter().chain(repeats).collect()
}

fn none_has(items: usize) -> String {
    format!("No category in the pack has {items} items. Lower the items per round, or add some.")
}

/// What one round ranks, as positions in the pack and in the category.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Draw {
    category: u32,
    items: Vec<u32>,
}

impl Draw {
    /// One for each round. A category comes up twice only if the pack has too few.
    pub fn for_match(
        scene: &Scene<RankingFile>,
        recent: &[String],
        rng: &mut Rng,
    ) -> Result<Vec<Self>, Rejection> {
        let Scene { content: pack, settings, .. } = *scene;
        let wanted = settings.items_per_category as usize;
        let mut usable = match scene.rules_version {
            1 => pack.freshest_first(recent, rng),
            _ => pack.shortlist(recent, &[pack.index().with_at_least(wanted, pack)], rng),
        };
        usable.retain(|&category| pack[category as usize].items.len() >= wanted);
        if usable.is_empty() {
            return Err(Rejection::new("TOO_FEW_ITEMS", none_has(wanted)));
        }
        let draw = |&category: &u32| {
            let mut items: Vec<_> = (0..pack[category as usize].items.len() as u32).collect();
            rng.shuffle(&mut items);
            items.truncate(wanted);
            Self { category, items }
        };
        Ok(usable.iter().cycle().take(settings.total_rounds as usize).map(draw).collect())
    }

    pub fn category<'a>(&self, pack: &'a Pack<Category>) -> &'a Category {
        &pack[self.category as usize]
    }

    /// The round's items, in the order that rankings refer to.
    pub fn items<'a>(&self, pack: &'a Pack<Category>) -> Vec<&'a str> {
        let all = &self.category(pack).items;
        self.items.iter().map(|&item| all[item as usize].as_str()).collect()
    }
}
