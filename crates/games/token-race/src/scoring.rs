//! A point for each token; equal scores are a draw.

use serde_json::json;
use shindig_core::{Results, Seat, leaders};

use crate::TokenRace;

impl TokenRace {
    /// Tokens collected, by seat.
    pub fn scores(&self) -> [i32; 2] {
        self.runners.each_ref().map(|runner| runner.score)
    }

    pub(crate) fn leader(&self) -> Option<Seat> {
        leaders(self.scores().map(Some)).pop()
    }

    pub(crate) fn standings(&self) -> Results {
        let scores = self.scores().map(|score| [("tokens", score)]);
        Results::by_score(scores).with_data(json!({ "ticks": self.tick }))
    }
}
