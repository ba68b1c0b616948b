//! The phases of an evening.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Phase {
    #[default]
    Waiting,
    Voting {
        ends_at: Millis,
        candidates: Vec<String>,
    },
    GameSettings {
        ends_at: Millis,
    },
    Instructions {
        ends_at: Millis,
    },
    Countdown {
        ends_at: Millis,
    },
    Playing,
    RoundResults {
        ends_at: Millis,
    },
    FinalStandings,
}

impl Phase {
    pub fn ends_at(&self) -> Option<Millis> {
        match *self {
            Self::Waiting | Self::Playing | Self::FinalStandings => None,
            Self::Voting { ends_at, .. }
            | Self::GameSettings { ends_at }
            | Self::Instructions { ends_at }
            | Self::Countdown { ends_at }
            | Self::RoundResults { ends_at } => Some(ends_at),
        }
    }
}
