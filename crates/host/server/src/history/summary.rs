//! Whose a match is, and what their list shows of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shindig_core::{Millis, Outcome, Seat};
use shindig_lobby::{Attendance, MatchId, Participant, PlayerId, SeatTransfer};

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
    /// The seats that earned a win.
    #[serde(default)]
    pub winners: Vec<Seat>,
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
    /// The character that they had in their party.
    #[serde(default)]
    pub character: Option<u8>,
    /// Whether the seat is left out of the results, since its holder took another or never came.
    #[serde(default)]
    pub is_void: bool,
    /// Whether they left before the end.
    #[serde(default)]
    pub has_left: bool,
    /// Their points, unless the match was aborted or the seat is void.
    pub score: Option<i32>,
    /// Their place, unless the match was aborted or the seat is void.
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
        let seats = seats.filter(|(one, _)| one.counts());
        let mut people = BTreeMap::new();
        people.extend(seats.filter_map(|(one, seat)| Some((one.player.as_ref()?, seat))));
        people
    }

    /// Whether a transfer gives a person's seat in this match to someone who had none.
    pub fn allows(&self, transfer: &SeatTransfer) -> bool {
        let is_a_person = |holder: &Participant| holder.player.is_some() && holder.counts();
        self.record.participants.get(transfer.seat.index()).is_some_and(is_a_person)
            && !self.seats().contains_key(&transfer.player)
    }

    /// Its line in a list.
    pub fn summary(&self) -> MatchSummary {
        let record = &self.record;
        let results = record.results();
        let seats = record.participants.iter().zip(Seat::all(record.participants.len()));
        let players = seats.map(|(one, seat)| PlayerSummary {
            name: one.name.clone(),
            is_bot: one.player.is_none(),
            character: one.character,
            is_void: !one.counts(),
            has_left: one.attendance == Attendance::Left,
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
            winners: results.winners(),
        }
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
