//! How a round opens its log, and how it appears in a list of past matches.

use serde_json::{Value, json};
use shindig_core::{Digest, Filter, FilterKind, Players, Scene, Seat};

use crate::scoring::leader;
use crate::{MAP, TokenRace};

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "verdict", label: "Won, lost or drawn", kind: FilterKind::Select },
    Filter { key: "tokens", label: "Tokens collected", kind: FilterKind::Range },
];

pub(crate) fn initial_state(game: &TokenRace) -> Value {
    json!({ "map": MAP, "tokens": game.tokens.iter().collect::<Vec<_>>() })
}

/// A round that was cut short names no winner, since it may have been aborted.
pub(crate) fn digest(game: &TokenRace, scene: &Scene<TokenRace>) -> Digest {
    let scores = game.scores();
    let high = scores[0].max(scores[1]);
    let low = scores[0].min(scores[1]);
    let summary = match leader(game) {
        _ if !game.is_complete() => why_unfinished(game, scene.players),
        Some(winner) => format!("{} won {high}–{low}", scene.players.name(winner)),
        None => format!("A draw at {high}–{low}"),
    };
    let facts = |seat: Seat| {
        let verdict = match leader(game) {
            _ if !game.is_complete() => "unfinished",
            Some(winner) if winner == seat => "won",
            Some(_) => "lost",
            None => "drawn",
        };
        json!({ "verdict": verdict, "tokens": scores[seat.index()] })
    };
    Digest { summary, search: Vec::new(), facts: scene.players.seats().map(facts).collect() }
}

fn why_unfinished(game: &TokenRace, players: &Players) -> String {
    let Some(seat) = missing_player(game, players) else {
        return "Stopped with no winner".into();
    };
    let what = match game.runners[seat.index()].away_until {
        _ if players.has_left(seat) => "left",
        None => "lost the connection twice",
        Some(_) => "lost the connection and did not come back",
    };
    format!("Stopped with no winner: {} {what}", players.name(seat))
}

/// Of two who are gone: one who left, or dropped again, or else whose pause began first.
fn missing_player(game: &TokenRace, players: &Players) -> Option<Seat> {
    let gone = players.seats().filter(|&seat| !players.is_connected(seat));
    gone.min_by_key(|&seat| (!players.has_left(seat), game.runners[seat.index()].away_until))
}
