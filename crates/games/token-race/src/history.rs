//! How a round opens its log, and how it appears in a list of past matches.

use serde_json::{Value, json};
use shindig_core::{Digest, Filter, FilterKind, Scene, Seat};

use crate::{MAP, TokenRace};

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "verdict", label: "Won, lost or drawn", kind: FilterKind::Select },
    Filter { key: "tokens", label: "Tokens collected", kind: FilterKind::Range },
];

impl TokenRace {
    pub(crate) fn opening(&self) -> Value {
        json!({ "map": MAP, "tokens": self.tokens.iter().collect::<Vec<_>>() })
    }

    /// A round that was cut short names no winner, since it may have been aborted.
    pub(crate) fn summary(&self, scene: &Scene<Self>) -> Digest {
        let scores = self.scores();
        let (high, low) = (scores[0].max(scores[1]), scores[0].min(scores[1]));
        let summary = match self.leader() {
            _ if !self.is_complete() => "Stopped before the end".into(),
            Some(winner) => format!("{} won {high}–{low}", scene.players.name(winner)),
            None => format!("A draw at {high}–{low}"),
        };
        let facts = |seat: Seat| {
            let verdict = match self.leader() {
                _ if !self.is_complete() => "unfinished",
                Some(winner) if winner == seat => "won",
                Some(_) => "lost",
                None => "drawn",
            };
            json!({ "verdict": verdict, "tokens": scores[seat.index()] })
        };
        Digest { summary, search: Vec::new(), facts: scene.players.seats().map(facts).collect() }
    }
}
