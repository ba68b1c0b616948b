//! The part of a room that is the same in every kind.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use shindig_core::{End, ErrorCode, Millis, Rejection};

use super::KindInfo;
use super::activity::Activity;
use super::baseline::{Baseline, Outline};
use crate::{Edition, MatchPermit, MemberId, Outbox, Play, RoomCode, SeatTransfer, Services};

/// What every [`RoomKind`](crate::RoomKind) holds beside its own state. It knows who is connected,
/// runs one match at a time, saves that match and records its result.
pub struct RoomCore {
    pub(super) info: KindInfo,
    pub(super) code: RoomCode,
    pub(super) services: Arc<Services>,
    pub(super) outbox: Outbox,
    pub(super) connected: BTreeSet<MemberId>,
    pub(super) activity: Activity,
    /// When the room is next updated, apart from its match.
    pub(super) next_update: Option<Millis>,
    /// The room's own packs, by game.
    pub(super) packs: BTreeMap<String, Edition>,
    pub(super) play: Option<Play>,
    /// A match has started, and has not been recorded.
    pub(super) is_playing: bool,
    pub(super) permit: MatchPermit,
    /// The permit has been asked about the next match already.
    pub(super) is_permitted: bool,
    /// `None` until the room has been saved whole.
    pub(super) baseline: Option<Baseline>,
}

impl RoomCore {
    /// The core of a new room, at room time zero.
    pub fn new(info: KindInfo, code: RoomCode, services: Arc<Services>) -> Self {
        Self {
            info,
            code,
            services,
            outbox: Outbox::default(),
            connected: BTreeSet::new(),
            activity: Activity::default(),
            next_update: Some(Millis::ZERO),
            packs: BTreeMap::new(),
            play: None,
            is_playing: false,
            permit: Box::new(|| Ok(())),
            is_permitted: false,
            baseline: None,
        }
    }

    /// The room's code.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// The host's games, limits and randomness.
    pub fn services(&self) -> &Services {
        &self.services
    }

    /// Whether a member has a connection. After a restart, nobody has.
    pub fn is_connected(&self, member: MemberId) -> bool {
        self.connected.contains(&member)
    }

    /// Closes a member's connection, and tells them why.
    pub fn dismiss(&mut self, member: MemberId, why: Rejection) {
        self.connected.remove(&member);
        self.outbox.removed.push((member, why));
    }

    /// Has the room redrawn and saved, after a change that no update follows.
    pub fn mark_changed(&mut self) {
        self.outbox.room_changed = true;
        if let Some(baseline) = &mut self.baseline {
            baseline.is_stale = true;
        }
    }

    /// Starts the waits for closing an idle or empty room afresh, as for someone who has been
    /// given a place and has yet to connect.
    pub fn keep_open(&mut self, now: Millis) {
        self.activity = Activity::starting_at(now);
    }

    /// Closes the room for good. A running match is aborted.
    pub fn close(&mut self, now: Millis) {
        self.outbox.closed.get_or_insert(ErrorCode::RoomClosed.fixed("This room has closed."));
        // It is refused if no match is running.
        let _ = self.end_match(now, End::Aborted);
    }

    /// Whether the room has closed.
    pub fn is_closed(&self) -> bool {
        self.outbox.closed.is_some()
    }

    /// A game with the room's own pack, or else with the host's.
    ///
    /// # Errors
    /// `UNKNOWN_GAME`.
    pub fn edition(&self, game: &str) -> Result<&Edition, Rejection> {
        self.pack(game).map_or_else(|| self.services.edition(game), Ok)
    }

    /// The room's own pack for a game, if it has one.
    pub fn pack(&self, game: &str) -> Option<&Edition> {
        self.packs.get(game)
    }

    /// Gives the room its own pack for a game, from the next match on.
    pub fn set_pack(&mut self, edition: Edition) {
        self.outbox.records.editions.push(edition.clone());
        self.packs.insert(edition.id.game.clone(), edition);
        self.mark_changed();
    }

    /// Goes back to the host's pack for a game.
    pub fn reset_pack(&mut self, game: &str) {
        self.packs.remove(game);
        self.mark_changed();
    }

    /// Lets a player's new device open a match that has ended.
    pub fn transfer_seat(&mut self, transfer: SeatTransfer) {
        self.outbox.records.transfers.push(transfer);
    }

    pub(super) fn outline(&self) -> Outline {
        Outline {
            packs: self.packs.len(),
            has_play: self.play.is_some(),
            has_running_play: self.play.as_ref().is_some_and(|play| !play.is_over()),
        }
    }
}
