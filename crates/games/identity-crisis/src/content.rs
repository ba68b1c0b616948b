//! The pack: who a player can be.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shindig_core::{
    Column, Content, Difficulty, Flaw, Pack, Past, Rejection, Rng, tidy_list, tidy_text,
};

use crate::input::GUESS_CHARS;
use crate::spelling::Spelling;
use crate::{Names, STOCK_QUESTIONS, Vote};

const MAX_HINTS: usize = 3;
const MAX_ALIASES: usize = 50;
const MAX_TEXT_CHARS: usize = 300;

/// One entry of the pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Unique in the pack.
    pub id: String,
    /// What is written on the card.
    pub name: String,
    /// Such as `musician`. A match spreads its cards over the categories.
    pub category: String,
    /// A party meets the easy ones first.
    pub difficulty: Difficulty,
    /// Up to three facts, for voters who do not know the name.
    #[serde(default)]
    pub hints: Vec<String>,
    /// Other right answers. Without the field, the name's last word may be one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<Vec<String>>,
    /// Answers to the [stock questions](STOCK_QUESTIONS): null is maybe and a missing key is no.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traits: Option<BTreeMap<String, Option<bool>>>,
}

impl Identity {
    /// The answer to the stock question for a trait, if the pack knows this identity's traits.
    pub fn answer(&self, key: &str) -> Option<Vote> {
        Some(match self.traits.as_ref()?.get(key) {
            Some(Some(true)) => Vote::Yes,
            Some(None) => Vote::Maybe,
            Some(Some(false)) | None => Vote::No,
        })
    }
}

impl Content for Identity {
    type Index = Names;
    const MIN_ENTRIES: usize = 3;
    #[cfg(feature = "built-in-pack")]
    const BUILT_IN: Option<&'static str> = Some(shindig_data::IDENTITIES);
    #[cfg(not(feature = "built-in-pack"))]
    const BUILT_IN: Option<&'static str> = None;
    const COLUMNS: &'static [Column] = &[
        Column::text("name").also(&["fullname", "identity", "person", "character", "who"]),
        Column::text("category").also(&["type", "group", "kind"]),
        Column::text("difficulty").also(&["level"]).or("easy"),
        Column::sentences("hints").also(&["clues"]).optional(),
        Column::phrases("aliases").also(&["alias", "aka", "alsoknownas", "nicknames"]).optional(),
    ];

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        let (aliases, longest) =
            (self.aliases.as_deref_mut().unwrap_or_default(), *GUESS_CHARS.end());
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

    fn index(entries: &[Self]) -> Names {
        Names::of(entries)
    }
}

/// Picks `count` positions in the pack. In order of importance: none that the party met lately,
/// different categories, and none harder than the party is ready for.
pub(crate) fn deal(
    pack: &Pack<Identity>,
    count: usize,
    past: &Past,
    rng: &mut Rng,
) -> Result<Vec<u32>, Rejection> {
    if pack.len() < count {
        let message = format!("The pack has {} identities, for {count} players.", pack.len());
        return Err(Rejection::new("TOO_FEW_IDENTITIES", message));
    }
    let hardest = match past.party_round {
        0 => Difficulty::Easy,
        1 | 2 => Difficulty::Medium,
        _ => Difficulty::Hard,
    };
    let recent: BTreeSet<_> = past.recent.iter().map(String::as_str).collect();
    let mut deck = pack.freshest_first(&past.recent, rng);
    // The older half of the used cards is shuffled back in once the fresh ones run out, or else a
    // player could work out their own card from the order of earlier matches.
    let fresh = deck.partition_point(|&card| !recent.contains(pack[card as usize].id()));
    let mut hand = Vec::new();
    if fresh < count {
        deck.truncate(count.max(deck.len() / 2));
        hand.extend(deck.drain(..fresh));
        rng.shuffle(&mut deck);
    } else {
        deck.truncate(fresh);
    }
    while hand.len() < count {
        let best = (0..deck.len()).min_by_key(|&index| {
            let Identity { category, difficulty, .. } = &pack[deck[index] as usize];
            let is_alike =
                |&&held: &&u32| pack[held as usize].category.eq_ignore_ascii_case(category);
            (hand.iter().filter(is_alike).count(), hardest.max(*difficulty))
        });
        hand.push(deck.remove(best.expect("the deck has a card for every player")));
    }
    rng.shuffle(&mut hand);
    Ok(hand)
}
