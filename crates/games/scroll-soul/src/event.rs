//! Moments worth a sound or a toast.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Seat};

use crate::{Effect, FinalRanking};

/// A moment worth a sound or a toast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Event {
    /// To the target and the spectator: an ad has appeared in the view.
    #[serde(rename = "SC_AD_SPAWN")]
    AdSpawn { ad_id: String },
    /// To the target and the spectator: an ad went away harmlessly.
    #[serde(rename = "SC_AD_DISMISSED")]
    AdDismissed { ad_id: String, reason: Dismissal },
    /// To the target and the spectator: the click missed the real close button.
    #[serde(rename = "SC_AD_EFFECT_APPLIED")]
    AdEffectApplied { ad_id: String, effect: Effect, duration_seconds: u32 },
    /// Someone fell for an ad.
    #[serde(rename = "SC_AD_TRICKED")]
    AdTricked { seat: Seat, effect: Effect },
    /// Someone touched the lava.
    #[serde(rename = "SC_PLAYER_ELIMINATED")]
    PlayerEliminated { seat: Seat, survival_time_ms: Millis, remaining_players: u32 },
    /// The match is over. `winner` is the sole survivor, if there is one.
    #[serde(rename = "SC_GAME_OVER")]
    GameOver {
        final_rankings: Vec<FinalRanking>,
        total_survival_time_ms: Millis,
        winner: Option<Seat>,
    },
}

/// Why an ad went away harmlessly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Dismissal {
    /// Its real close button was clicked.
    Correct,
    /// Its time ran out, its target died or dropped, or the match ended.
    Expired,
}
