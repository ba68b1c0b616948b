//! The server's [`Storage`](shindig_server::Storage) on SQLite and PostgreSQL. Its tables all
//! begin with `shindig_`, so it can share a database.
//!
//! ```
//! use std::sync::Arc;
//! use shindig_server::{Config, Server};
//! use shindig_store::Store;
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let path_or_url = folder.path().join("party.db").display().to_string();
//! let store = Store::open_exclusive(&path_or_url.parse()?).await?;
//! let config = Config { storage: Arc::new(store), ..Config::default() };
//! let server = Server::start(shindig_core::Registry::new(), config).await?;
//! server.create_party().await?;
//! server.stop().await?;
//! assert_eq!(server.storage().rooms().await.unwrap().len(), 1);
//! # Ok(())
//! # }
//! ```

mod backup;
mod commit;
mod connection;
#[cfg(feature = "duel")]
mod duel;
mod edits;
mod error;
mod history;
mod journals;
mod leaderboards;
mod leftovers;
mod location;
mod matches;
mod migrations;
mod mutex;
mod names;
mod nodes;
mod outdated;
mod postgres;
mod prune;
mod rooms;
mod singletons;
mod sql;
mod sqlite;
mod storage;
mod store;
mod value;

pub use backup::Backup;
pub use error::Error;
pub use location::Location;
pub use prune::{Pruned, Retention};
pub use store::Store;
