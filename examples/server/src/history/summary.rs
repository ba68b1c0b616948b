//! What a list of matches shows of each, and finds it by.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shindig_core::{Millis, Outcome, Seat};
use shindig_lobby::{MatchId, PlayerId};

use crate::FinishedMatch;

/// A finished match in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MatchSummary {
    /// Its id.
    pub id: MatchId,
    /// The game's id.
    pub game: String,
    /// When it ended, in Unix time.
    pub finished_at: Millis,
    /// How long it took.
    pub duration_ms: Millis,
    /// Whether it counts.
    pub outcome: Outcome,
    /// A code for why it did not run its course.
    pub reason: Option<String>,
    /// The game's one line about it.
    pub summary: String,
    /// Who played, by seat.
    pub players: Vec<PlayerSummary>,
}

/// How one seat did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayerSummary {
    /// Their name at the time.
    pub name: String,
    /// Whether it was a bot.
    pub is_bot: bool,
    /// Their points, unless the match was aborted.
    pub score: Option<i32>,
    /// Their place, unless the match was aborted.
    pub rank: Option<u32>,
}

/// One seat's values for its game's filters.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// For ranges.
    pub numbers: BTreeMap<String, f64>,
    /// For selects, and for booleans as `true` or `false`.
    pub labels: BTreeMap<String, String>,
}

impl FinishedMatch {
    /// The people who took part. Someone who left and joined again is known by their last seat.
    pub fn seats(&self) -> BTreeMap<&PlayerId, Seat> {
        let participants = &self.record.participants;
        let seats = participants.iter().zip(Seat::all(participants.len()));
        let seats = seats.filter(|(one, _)| !one.superseded);
        let mut people = BTreeMap::new();
        people.extend(seats.filter_map(|(one, seat)| Some((one.player.as_ref()?, seat))));
        people
    }

    /// Its line in a list.
    pub fn summary(&self) -> MatchSummary {
        let (record, results) = (&self.record, &self.record.log.final_results);
        let seats = record.participants.iter().zip(Seat::all(record.participants.len()));
        let players = seats.map(|(one, seat)| PlayerSummary {
            name: one.name.clone(),
            is_bot: one.player.is_none(),
            score: results.of(seat).map(|ranking| ranking.score),
            rank: results.of(seat).map(|ranking| ranking.rank),
        });
        MatchSummary {
            id: record.id.clone(),
            game: record.edition.game.clone(),
            finished_at: self.finished_at,
            duration_ms: results.duration_ms,
            outcome: results.outcome,
            reason: results.reason.clone(),
            summary: record.log.digest.summary.clone(),
            players: players.collect(),
        }
    }

    /// The players' names and the game's searchable texts, in lower case.
    pub fn search_text(&self) -> String {
        let names = self.record.participants.iter().map(|one| &one.name);
        let texts: Vec<_> =
            names.chain(&self.record.log.digest.search).map(|text| fold(text)).collect();
        texts.join(" ")
    }

    /// What the game's filters find for one seat.
    pub fn facts(&self, seat: Seat) -> Facts {
        let given = self.record.log.digest.facts.get(seat.index()).and_then(Value::as_object);
        let mut facts = Facts::default();
        for (key, value) in given.into_iter().flatten() {
            let key = key.clone();
            match value {
                Value::Number(number) => facts.numbers.extend(number.as_f64().map(|n| (key, n))),
                Value::Bool(truth) => facts.labels.extend([(key, truth.to_string())]),
                Value::String(text) => facts.labels.extend([(key, text.replace('\0', " "))]),
                _ => {}
            }
        }
        facts
    }
}

/// Text as a search compares it. Letters are lowered one by one, since the whole-string rule
/// would make a Greek word's last letter differ from the same letter inside a longer one.
pub(super) fn fold(text: &str) -> String {
    let plain = |c: char| {
        if c.is_control() {
            ' '
        } else if c == 'ς' {
            'σ'
        } else {
            c
        }
    };
    text.chars().map(plain).flat_map(char::to_lowercase).collect()
}
