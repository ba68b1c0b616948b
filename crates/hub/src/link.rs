//! One connection to a room.

use shindig_core::{Document, ErrorCode, Millis, Rejection};
use shindig_lobby::{MemberId, PlayerId};
use shindig_protocol::{Allowance, Shortening};

use crate::bucket::{Rate, TokenBucket};
use crate::queue::Queue;
use crate::streams::HeldFrame;
use crate::taps::Taps;
use crate::wire::ConnectionId;

const FLOODING: Rejection = ErrorCode::Flooding.fixed("Too many messages came too fast.");

/// Its times are room time, so a stalled server does not blame its clients.
pub(crate) struct Link {
    pub id: ConnectionId,
    pub player: PlayerId,
    /// `None` until its hello is accepted.
    pub member: Option<MemberId>,
    /// What the client was last told. It outlasts a match, since inputs may still be on their way.
    pub allowance: Allowance,
    /// In the hub's time, because a client goes on earning while the room's time slips.
    budget: TokenBucket,
    pub heard_at: Millis,
    pub stalled_since: Option<Millis>,
    pub queue: Queue,
    pub taps: Taps,
    pub owes_welcome: bool,
    pub owes_time: bool,
    pub frame: Option<HeldFrame>,
    /// The client was last told that the room is not being stored.
    pub knows_unstored: bool,
    /// The room, private and game views that the client holds.
    pub documents: [Option<Document>; 3],
    pub shortening: Shortening,
}

impl Link {
    pub fn new(now: Millis, id: ConnectionId, player: PlayerId, allowance: Allowance) -> Self {
        Self {
            id,
            player,
            member: None,
            allowance,
            budget: TokenBucket::default(),
            heard_at: now,
            stalled_since: None,
            queue: Queue::default(),
            taps: Taps::default(),
            owes_welcome: false,
            owes_time: false,
            frame: None,
            knows_unstored: false,
            documents: Default::default(),
            shortening: Shortening::Resend,
        }
    }

    /// # Errors
    /// `FLOODING`, if that much is not left of its allowance.
    pub fn charge(&mut self, hub_time: Millis, cost: Millis) -> Result<(), Rejection> {
        let rate = Rate { interval: Millis(1), burst: self.allowance.burst.0 };
        if self.budget.spend(hub_time, rate, cost.0) { Ok(()) } else { Err(FLOODING) }
    }
}
