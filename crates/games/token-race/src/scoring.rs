//! A point for each token; equal scores are a draw.

use serde_json::json;
use shindig_core::{Results, Seat, leaders};

use crate::TokenRace;

pub(crate) fn leader(game: &TokenRace) -> Option<Seat> {
    leaders(game.scores().map(Some)).pop()
}

pub(crate) fn results(game: &TokenRace) -> Results {
    let scores = game.scores().map(|score| [("tokens", score)]);
    Results::by_score(scores).with_data(json!({ "ticks": game.tick }))
}
