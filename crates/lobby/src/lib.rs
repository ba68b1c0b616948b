//! Who is in a room and what happens between matches, as pure state machines. Every time here is
//! room time: milliseconds since the room was made, not counting a server's downtime.
//!
//! [`Party`] is one kind of room. To add another, implement [`RoomKind`] and register it in
//! [`RoomKinds`]. A hub drives any of them through [`Room`].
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
mod edition;
mod id;
mod kind;
mod limits;
mod name;
mod outbox;
mod participant;
mod party;
mod play;
mod record;
mod registry;
mod room;
mod services;

pub use code::{Placement, RoomCode};
pub use edition::{Edition, EditionId};
pub use id::{MatchId, MemberId, PlayerId};
pub use kind::{KindInfo, RoomCore, RoomEdit, RoomKind};
pub use limits::Limits;
pub use name::clean_name;
pub use outbox::Outbox;
pub use participant::{Attendance, Participant};
pub use party::{
    Candidate, ChatLine, Command, Join, LastMatch, MatchView, MemberView, OutsideReason,
    OutsiderView, PartView, Party, PartyCode, PartyPhase, PartyView, PartyYou, PauseReason, Plays,
    Remedy, Role, Roster, SeatView, TeamChatView, Waiting,
};
pub use play::{MatchClock, Play, PlayView};
pub use record::{Archive, JournalChunk, MatchRecord, Records, SavedRoom, SeatTransfer};
pub use registry::{KindCode, RoomKinds};
pub use room::{MatchPermit, Room, RoomKey};
pub use services::Services;
