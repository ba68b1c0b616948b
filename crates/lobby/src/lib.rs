//! Who is in a room and what happens between matches, as pure state machines. Every time here is
//! room time: milliseconds since the room was made, not counting a server's downtime.
//!
//! ```
//! use std::sync::Arc;
//! use shindig_core::{Millis, Registry, Seed};
//! use shindig_lobby::{Command, Join, Limits, Party, Services};
//!
//! // A real host passes 32 fresh bytes from the operating system each time.
//! let services = Arc::new(Services::new(Registry::new(), Limits::default(), || Seed::from(7)));
//! let mut party = Party::new("KQ7-M2X".parse()?, services);
//!
//! let ana = party.join(Millis(0), &"ana's cookie".into(), Join::player("Ana"))?;
//! party.run(Millis(500), ana, Command::AddBot)?;
//! assert_eq!(party.view().host, Some(ana));
//! assert_eq!(party.view().members.len(), 2);
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod code;
pub mod duel;
mod id;
mod limits;
mod name;
mod participant;
mod party;
mod play;
mod record;
mod room;
mod services;
mod timing;

pub use code::RoomCode;
pub use id::{MatchId, MemberId, PlayerId};
pub use limits::Limits;
pub use participant::{Attendance, Participant};
pub use party::*;
pub use play::{MatchClock, Play};
pub use record::{JournalChunk, MatchRecord, Records, SavedRoom, SeatTransfer};
pub use room::{MatchPermit, Outbox, Room, recover_room, restore_room};
pub use services::{Archive, Edition, EditionId, Services, Shelf};
