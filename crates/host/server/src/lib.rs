//! Shindig's transport: an axum router for HTTP, and one loop per core that owns its rooms and
//! their sockets. It holds no rules, names no game and installs nothing global.
//!
//! ```
//! use shindig_core::Registry;
//! use shindig_server::{Config, Server};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let server = Server::start(Registry::new(), Config::default()).await?;
//! // Give this to `shindig_server::serve`.
//! let app = axum::Router::new().nest("/play/", server.router());
//!
//! let code = server.create_party().await?;
//! println!("Players connect to /play/api/rooms/{code}/socket");
//! assert_eq!(server.census().await, (1, 0));
//! server.stop().await?;
//! # Ok(())
//! # }
//! ```
//!
//! The features `duel`, `history`, `nodes`, `shared-room` and `workbooks` are on by default. With
//! none of them it hosts parties, and any kinds of room that you register.

// What only a feature uses is left for the linker to drop, and not marked item by item.
#![cfg_attr(
    not(all(feature = "duel", feature = "history", feature = "nodes", feature = "shared-room")),
    allow(unused)
)]

mod address;
mod admission;
mod budget;
mod clock;
#[cfg_attr(not(feature = "nodes"), path = "cluster/disabled.rs")]
mod cluster;
mod config;
#[cfg(feature = "duel")]
pub mod duel;
mod error;
// Public only for the fuzzer.
#[doc(hidden)]
pub mod framing;
mod health;
mod history;
mod http;
mod identity;
mod logging;
mod metrics;
mod packs;
mod party;
#[cfg(any(feature = "history", feature = "shared-room"))]
mod pseudonym;
mod routes;
mod scrape;
mod seed;
mod server;
mod shard;
#[cfg(feature = "shared-room")]
pub mod shared_room;
mod socket;
mod socket_loop;
mod start;
mod storage;
mod strain;
mod survey;
mod upgrade;

pub use address::household;
pub use clock::Clock;
pub use cluster::{Cluster, Directory, Fence, Node, NodeList};
pub use config::{AddressLimits, Authenticate, Config};
pub use error::ApiError;
#[cfg(feature = "history")]
pub use history::api::{
    JournalStatus, Leaderboard, LeaderboardRow, MatchDetail, OwnName, Timeline,
};
pub use history::{
    Board, Facts, HistoryEntry, HistoryPage, HistoryQuery, MatchSummary, Measure, Period,
    PlayerSummary, PublicName, Sort, Standing, Standings,
};
pub use http::serve;
pub use identity::Caller;
pub use packs::PackFile;
pub use seed::random_seed;
pub use server::Server;
pub use shindig_hub::Edit;
pub use shindig_lobby::{JournalChunk, MatchId, PlayerId, RoomCode, Roster, SeatTransfer};
pub use storage::{Batch, FinishedMatch, MemoryStorage, SavedSingleton, Storage, StorageError};

/// Adds the kinds of room that come with this crate's features.
fn register_built_in(kinds: &mut shindig_lobby::RoomKinds) {
    #[cfg(feature = "duel")]
    duel::register(kinds);
}
