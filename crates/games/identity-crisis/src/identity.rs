//! Who a player can be.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::Difficulty;

use crate::Vote;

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
    /// Answers to the [stock questions](crate::STOCK_QUESTIONS): null is maybe, and a missing key
    /// is no.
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
