//! The server's end of the room.
//!
//! Pass requests to [`Service::request`] and socket messages to [`Service::message`]. Call
//! [`Service::wake`] at [`Service::deadline`] and send what it returns to every greeted socket.
//! Write what [`Service::take_commit`] gives to storage, then call [`Service::committed`].
//! Time is Unix time, and must not go back while the service runs.

mod board;
mod boards;
mod config;
mod credential;
mod endpoints;
mod ledger;
mod player;
mod progress;
mod recency;
mod record;
mod result;
mod room;
mod runs;

pub use config::Config;
pub use endpoints::Socket;
pub use ledger::Ticket;
pub use player::{PlayerId, PlayerIdError};
pub use record::{Checkpoint, Commit, RECALLED_RESULTS};
pub use result::RunResult;
pub use room::Service;
