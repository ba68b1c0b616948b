//! Past matches and leaderboards. What storage is asked is here, and what pages ask is in `api`.

#[cfg(feature = "history")]
pub(crate) mod api;
mod query;
mod search;
mod standings;
mod summary;

pub use query::{HistoryEntry, HistoryPage, HistoryQuery, Sort};
pub use standings::{Board, Measure, Period, PublicName, Standing, Standings};
pub use summary::{Facts, MatchSummary, PlayerSummary};
