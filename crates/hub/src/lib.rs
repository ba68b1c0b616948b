//! Connects clients to rooms: the handshake, one controller a seat, inputs applied once, limits
//! and fan-out. It owns no socket and reads no clock: bytes go in, and effects come out.
//!
//! ```
//! use std::sync::Arc;
//! use shindig_core::{Millis, Registry, Seed};
//! use shindig_hub::{ConnectionId, Hub, HubConfig, Wire};
//! use shindig_lobby::{Limits, Party, Services};
//!
//! struct Transcript(Vec<u8>);
//! impl Wire for Transcript {
//!     fn text(&mut self, _: ConnectionId, message: &[u8]) { self.0.extend(message) }
//!     fn binary(&mut self, _: ConnectionId, _: &[u8]) {}
//!     fn close(&mut self, _: ConnectionId) {}
//! }
//!
//! let services = Arc::new(Services::new(Registry::new(), Limits::default(), || Seed::from(7)));
//! let (mut hub, mut wire, now) = (Hub::new(HubConfig::default()), Transcript(vec![]), Millis(0));
//! let code = "KQ7M2X".parse()?;
//! hub.host(now, code, Box::new(Party::new(code, services)))?;
//!
//! let ana = hub.open(now, code, "ana's cookie".into())?;
//! hub.receive(now, ana, r#"{"hello":{"protocol":1,"join":{"name":"Ana"}}}"#, &mut wire);
//! hub.advance(now, &mut wire);
//! assert!(wire.0.starts_with(br#"{"welcome":"#));
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod batch_planner;
mod bucket;
mod checkpoint;
mod config;
mod edit;
mod fan_out;
mod goodbyes;
mod hosted;
mod hub;
mod inbound;
mod index;
mod link;
mod outlet;
mod plain_input;
mod queue;
mod request;
mod schedule;
mod sequence;
mod streams;
mod taps;
mod wire;

pub use batch_planner::BatchPlanner;
pub use bucket::{Rate, TokenBucket};
pub use checkpoint::{Checkpoint, Edit, RestoredRoom, RoomState};
pub use config::{BYTES_PER_SECOND, HubConfig};
pub use hub::{Hub, ROOM_NOT_FOUND, SERVER_FULL};
pub use shindig_lobby::Room;
pub use wire::{ConnectionId, Wire};
