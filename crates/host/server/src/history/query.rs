//! A search of one player's matches.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shindig_core::Seat;
use shindig_lobby::PlayerId;

use super::search::fold;
use crate::{Facts, FinishedMatch, MatchSummary};

/// Which of a player's matches to list, and in what order.
#[derive(Clone, Debug)]
pub struct HistoryQuery {
    /// Whose matches.
    pub player: PlayerId,
    /// Only this game's.
    pub game: Option<String>,
    /// Each must be somewhere in [`FinishedMatch::search_text_for`] the player's seat, or in the
    /// title of the match's game.
    pub words: Vec<String>,
    /// Each game's title by its id, in the same form as the words.
    pub titles: BTreeMap<String, String>,
    /// Each must equal the player's label of that key in [`Facts`].
    pub labels: BTreeMap<String, String>,
    /// The player's number of that key must lie between the two, inclusive.
    pub ranges: BTreeMap<String, (f64, f64)>,
    /// What to sort by. Matches without that value come last, and ties newest first.
    pub sort: Sort,
    /// Whether the lowest comes first.
    pub ascending: bool,
    /// Which page, from 1.
    pub page: u32,
}

/// What a player's matches can be sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Sort {
    /// When they ended.
    #[default]
    Date,
    /// The player's points.
    Score,
    /// The player's place.
    Rank,
    /// How long they took.
    Duration,
}

/// One page of a player's matches.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct HistoryPage {
    /// Up to 20.
    pub matches: Vec<HistoryEntry>,
    /// How many there are on all pages.
    pub total: u64,
    /// When one game is asked for, the values that the player has had for each of its selects.
    pub choices: BTreeMap<String, BTreeSet<String>>,
}

/// A match in a player's list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct HistoryEntry {
    /// The match.
    #[serde(flatten)]
    pub summary: MatchSummary,
    /// The player's own seat.
    pub seat: Seat,
}

impl HistoryPage {
    /// How many matches make a page.
    pub const SIZE: usize = 20;

    /// Adds one match's labels to the choices.
    pub fn offer(&mut self, labels: BTreeMap<String, String>) {
        for (key, label) in labels {
            self.choices.entry(key).or_default().insert(label);
        }
    }
}

impl HistoryQuery {
    /// The first page of all of a player's matches, newest first.
    pub fn new(player: PlayerId) -> Self {
        Self {
            player,
            game: Default::default(),
            words: Default::default(),
            titles: Default::default(),
            labels: Default::default(),
            ranges: Default::default(),
            sort: Default::default(),
            ascending: false,
            page: 1,
        }
    }

    /// Looks for the words of `text`.
    pub fn searching(self, text: &str) -> Self {
        Self { words: fold(text).split_whitespace().map(Into::into).collect(), ..self }
    }

    /// The ids of the games that have `word` in their titles.
    pub fn games_titled(&self, word: &str) -> impl Iterator<Item = &str> {
        self.titles.iter().filter(move |(_, title)| title.contains(word)).map(|(id, _)| &**id)
    }

    /// How many matches come before the page.
    pub fn offset(&self) -> u64 {
        u64::from(self.page.saturating_sub(1)) * HistoryPage::SIZE as u64
    }

    /// Answers the query by looking at each of `matches`, for storage that has no better way.
    pub fn run<'a>(&self, matches: impl IntoIterator<Item = &'a FinishedMatch>) -> HistoryPage {
        let with_seat = |one: &'a FinishedMatch| Some((one, *one.seats().get(&self.player)?));
        self.run_on_seats(matches.into_iter().filter_map(with_seat))
    }

    /// The same, given the player's own matches and their seat in each.
    pub fn run_on_seats<'a>(
        &self,
        seats: impl IntoIterator<Item = (&'a FinishedMatch, Seat)>,
    ) -> HistoryPage {
        let mut page = HistoryPage { matches: Vec::new(), total: 0, choices: BTreeMap::new() };
        let is_wanted = |(one, _): &(&FinishedMatch, Seat)| {
            self.game.as_ref().is_none_or(|game| *game == one.record.edition.game)
        };
        let mut found = Vec::new();
        for (finished, seat) in seats.into_iter().filter(is_wanted) {
            let facts = finished.facts(seat);
            if self.finds(finished, seat) && self.accepts(&facts) {
                found.push(HistoryEntry { summary: finished.summary(), seat });
            }
            if self.game.is_some() {
                page.offer(facts.labels);
            }
        }
        found.sort_by_cached_key(|entry| {
            let key = self.key(entry).map(|key| if self.ascending { key } else { -key });
            (key.is_none(), key, Reverse((entry.summary.finished_at, entry.summary.id.clone())))
        });
        page.total = found.len() as u64;
        page.matches.extend(found.into_iter().skip(self.offset() as usize).take(HistoryPage::SIZE));
        page
    }

    fn finds(&self, finished: &FinishedMatch, seat: Seat) -> bool {
        let text = finished.search_text_for(seat);
        let is_in_title =
            |word| self.games_titled(word).any(|id| id == finished.record.edition.game);
        self.words.iter().all(|word| text.contains(word) || is_in_title(word))
    }

    fn accepts(&self, Facts { numbers, labels }: &Facts) -> bool {
        self.labels.iter().all(|(key, label)| labels.get(key) == Some(label))
            && self.ranges.iter().all(|(key, &(min, max))| {
                numbers.get(key).is_some_and(|number| (min..=max).contains(number))
            })
    }

    fn key(&self, HistoryEntry { summary, seat }: &HistoryEntry) -> Option<i64> {
        let own = &summary.players[seat.index()];
        match self.sort {
            Sort::Date => Some(summary.finished_at.0 as i64),
            Sort::Score => own.score.map(Into::into),
            Sort::Rank => own.rank.map(Into::into),
            Sort::Duration => Some(summary.duration_ms.0 as i64),
        }
    }
}
