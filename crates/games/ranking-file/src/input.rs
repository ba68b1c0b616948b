//! What a player can send, and why it may be refused.

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;

pub(crate) const ALREADY_SUBMITTED: Rejection =
    Rejection::fixed("ALREADY_SUBMITTED", "Your ranking is already locked in.");
pub(crate) const NOT_IN_ROUND: Rejection =
    Rejection::fixed("NOT_IN_ROUND", "You play from the next category.");

/// A player's move. Entry `i` of a ranking is the place, from 1, given to the round's item `i`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Input {
    /// The order so far, which counts if time runs out.
    #[serde(rename = "RF_UPDATE_RANKING")]
    UpdateRanking { ranking: Vec<u8> },
    /// The final order.
    #[serde(rename = "RF_SUBMIT_RANKING")]
    SubmitRanking { ranking: Vec<u8> },
}

pub(crate) fn check_ranking(ranking: &[u8], items: u32) -> Result<(), Rejection> {
    if ranking.len() == items as usize && (1..=items as u8).all(|place| ranking.contains(&place)) {
        return Ok(());
    }
    Err(Rejection::invalid(format!("A ranking must use each place from 1 to {items} once.")))
}
