//! The shared room of single-player games: five endpoints under `/api/room/`.
//!
//! ```no_run
//! use shindig_core::Registry;
//! use shindig_server::shared_room::RoomConfig;
//! use shindig_server::{Config, Server};
//!
//! # async fn run() -> std::io::Result<()> {
//! let server = Server::start(Registry::new(), Config::default()).await?;
//! let app = server.router().merge(server.shared_room(RoomConfig::default())?);
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
//! match shindig_server::serve(listener, app, server.config()).await {}
//! # }
//! ```

mod host;
mod routes;
mod running;
mod start;
mod time;

pub use shindig_room_client::service::Config as RoomConfig;
pub use start::router;

pub use crate::MemoryStorage as MemoryRoomStorage;
