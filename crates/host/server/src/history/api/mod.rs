//! The endpoints for past matches, replays and leaderboards.

mod access;
mod leaderboard;
mod names;
mod queue;
mod replay;
mod routes;

pub use access::{JournalStatus, MatchDetail};
pub use leaderboard::{Leaderboard, LeaderboardRow};
pub use names::OwnName;
pub use replay::Timeline;
pub(crate) use routes::router;
