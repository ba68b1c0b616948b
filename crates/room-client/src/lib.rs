//! A room shared by single-player games: common progress, surges that double pickups, and boards.
//!
//! [`Client`] is a game's end and [`Service`] the server's. Both are pure state machines: time and
//! randomness are arguments, and the network and storage belong to whoever drives them.
//!
//! ```
//! use shindig_room_client::client::{Effect, Input, Options};
//! use shindig_room_client::service::{Config, Ticket};
//! use shindig_room_client::wire::ServerMessage;
//! use shindig_room_client::{Client, Millis, Service};
//!
//! let now = Millis(1_800_000_000_000);
//! let mut service = Service::new(now, Config::default(), 7.into(), None, []);
//! let _write_this_to_storage = service.take_commit();
//! service.committed(now);
//!
//! // A new client asks for a session, and opens its socket once it has one.
//! let (mut client, effects) = Client::new(Millis::ZERO, Options::new("powder-day", "1", 42));
//! let Effect::Post { id, message } = &effects[0] else { panic!() };
//! let player = "0123456789abcdef0123456789abcdef".parse()?;
//! let reply = service.request(now, Ticket(1), player, message.path(), &message.encode()).unwrap();
//! let message = ServerMessage::decode(&reply.encode());
//! let effects = client.handle(Millis(20), Input::Response { id: *id, message });
//! assert!(matches!(effects[..], [Effect::Open { .. }]));
//! assert_eq!(client.scoring_context(Millis(20)).multiplier, 1);
//! # Ok::<(), shindig_room_client::service::PlayerIdError>(())
//! ```

pub mod client;
mod code;
mod contract;
pub mod limits;
pub mod service;
pub mod wire;

pub use client::Client;
pub use code::Code;
pub use contract::{
    Connection, Entry, Leaderboard, PROTOCOL_VERSION, RunState, ScoringContext, Snapshot, Status,
    Surge, TARGET,
};
pub use service::Service;
pub use shindig_core::{Millis, Seed};
