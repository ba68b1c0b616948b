//! Each person's figures on each leaderboard, which follow from the results alone.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::Deserialize;
use shindig_core::Millis;
use shindig_lobby::PlayerId;
use time::UtcDateTime;

use crate::FinishedMatch;

/// The stretch of time that a leaderboard covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Period {
    /// All time.
    #[default]
    All,
    /// A calendar month, in UTC.
    Month,
    /// A week from Monday, in UTC.
    Week,
}

/// What a leaderboard ranks by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// The highest score in one match.
    #[default]
    Best,
    /// All scores added up.
    Total,
    /// Wins over another person.
    Wins,
}

/// The name of one leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    /// The game's id, or `None` for all games together.
    pub game: Option<String>,
    /// Such as `all`, `2027-01` or `2027-W01`.
    pub period: String,
}

impl Board {
    /// The board for the period that holds the Unix time `at`.
    pub fn new(game: Option<&str>, period: Period, at: Millis) -> Self {
        let date =
            UtcDateTime::from_unix_timestamp((at.0 / 1000) as i64).unwrap_or(UtcDateTime::MAX);
        let period = match (period, date.to_iso_week_date()) {
            (Period::All, _) => "all".into(),
            (Period::Month, _) => format!("{}-{:02}", date.year(), u8::from(date.month())),
            (Period::Week, (year, week, _)) => format!("{year}-W{week:02}"),
        };
        Self { game: game.map(Into::into), period }
    }

    /// The boards for a match's game and time.
    pub fn all_for(finished: &FinishedMatch) -> impl Iterator<Item = Self> {
        let games = [None, Some(&*finished.record.edition.game)].into_iter();
        let periods = [Period::All, Period::Month, Period::Week];
        games.flat_map(move |game| periods.map(|one| Self::new(game, one, finished.finished_at)))
    }
}

/// One person's figures on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Who.
    pub player: PlayerId,
    /// Their name in the last match counted. It was typed for a party, and is not for the public.
    pub name: String,
    /// Their highest score.
    pub best: i64,
    /// Their scores added up.
    pub total: i64,
    /// Their wins over another person.
    pub wins: i64,
    /// Their matches that ran to their own end.
    pub played: i64,
}

impl Standing {
    /// The figure that a board ranks by.
    pub fn measure(&self, by: Measure) -> i64 {
        match by {
            Measure::Best => self.best,
            Measure::Total => self.total,
            Measure::Wins => self.wins,
        }
    }
}

/// What some matches add to the leaderboards.
#[derive(Default)]
pub struct Standings(BTreeMap<(Board, PlayerId), Standing>);

impl Standings {
    /// Counts a match on those of its boards that are `wanted`, if it is ranked and ran to its own
    /// end. Bots are left out, even as stand-ins, and beating them is no win.
    pub fn add(&mut self, finished: &FinishedMatch, wanted: impl Fn(&Board) -> bool) {
        let record = &finished.record;
        let boards: Vec<_> = Board::all_for(finished).filter(wanted).collect();
        if boards.is_empty() || record.unranked || !record.log.final_results.ran_its_course() {
            return;
        }
        let results = record.results();
        let seats = finished.seats().into_iter();
        let people: Vec<_> =
            seats.filter_map(|(player, seat)| Some((player, results.of(seat)?))).collect();
        let is_anyone_beaten = people.iter().any(|(_, ranking)| ranking.was_beaten());
        let winners = results.winners();
        for (player, ranking) in people {
            let participant = &record.participants[ranking.seat.index()];
            if participant.had_stand_in {
                continue;
            }
            let standing = Standing {
                player: player.clone(),
                name: participant.name.clone(),
                best: ranking.score.into(),
                total: ranking.score.into(),
                wins: (is_anyone_beaten && winners.contains(&ranking.seat)).into(),
                played: 1,
            };
            for board in &boards {
                self.merge(board.clone(), standing.clone());
            }
        }
    }

    /// Adds later figures to those that their player has on a board.
    pub fn merge(&mut self, board: Board, later: Standing) {
        match self.0.entry((board, later.player.clone())) {
            Entry::Vacant(entry) => {
                entry.insert(later);
            }
            Entry::Occupied(entry) => {
                let held = entry.into_mut();
                held.name = later.name;
                held.best = held.best.max(later.best);
                held.total += later.total;
                held.wins += later.wins;
                held.played += later.played;
            }
        }
    }

    /// Each board's standings, by board and then by player.
    pub fn into_rows(self) -> impl Iterator<Item = (Board, Standing)> {
        self.0.into_iter().map(|((board, _), standing)| (board, standing))
    }
}

/// What someone has chosen to be called on the leaderboards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PublicName {
    /// Their generated nickname.
    Nickname,
    /// This name, whatever they type for later parties.
    Shown(String),
}
