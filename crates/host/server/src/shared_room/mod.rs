//! The shared room of single-player games: five endpoints under `/api/room/`.
//!
//! Requests, one socket loop and the task that writes to storage all take turns at one
//! [`Service`](shindig_room_client::Service). It needs no [`Server`](crate::Server).
//!
//! ```no_run
//! use shindig_server::Config;
//! use shindig_server::shared_room::{MemoryRoomStorage, RoomConfig, router};
//!
//! # async fn run() -> std::io::Result<()> {
//! let app = router(&Config::default(), RoomConfig::default(), MemoryRoomStorage::default())?;
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! match shindig_server::serve(listener, app, &Config::default()).await {}
//! # }
//! ```

mod desk;
mod keeper;
mod peers;
mod routes;
mod storage;
mod time;

pub use routes::router;
pub use shindig_room_client::service::Config as RoomConfig;
pub use storage::{Claimed, MemoryRoomStorage, RoomStorage, Tenure, Written};
