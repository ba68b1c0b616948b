//! Past matches and leaderboards: what storage is asked, and what pages are given.

mod access;
mod leaderboard;
mod limits;
mod names;
mod query;
mod replay;
pub(crate) mod routes;
mod search;
mod standings;
mod summary;

use std::time::Duration;

pub use access::{JournalStatus, MatchDetail};
pub use leaderboard::{Leaderboard, LeaderboardRow};
pub use names::{OwnName, PublicName};
pub use query::{HistoryEntry, HistoryPage, HistoryQuery, Sort};
pub use replay::Timeline;
pub use standings::{Board, Measure, Period, Standing, Standings};
pub use summary::{Facts, MatchSummary, PlayerSummary};

use crate::StorageError;

/// A read holds a turn that others are waiting for, so one that hangs is given up.
async fn read<T>(call: impl Future<Output = Result<T, StorageError>>) -> Result<T, StorageError> {
    crate::storage::with_timeout(Duration::from_secs(10), call).await
}
