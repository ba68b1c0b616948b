//! Past matches and leaderboards: what storage is asked, and what pages are given.

mod access;
mod leaderboard;
mod limits;
mod query;
mod replay;
pub(crate) mod routes;
mod summary;

pub use access::{JournalStatus, MatchDetail};
pub use leaderboard::{Board, Leaderboard, LeaderboardRow, Measure, Period, Standing, Standings};
pub use query::{HistoryEntry, HistoryPage, HistoryQuery, Sort};
pub use replay::Timeline;
pub use summary::{Facts, MatchSummary, PlayerSummary};
