//! What a kind of room decides for itself, and the order in which it is asked.

use serde::Serialize;
use serde::de::DeserializeOwned;
use shindig_core::{ErrorCode, Millis, Presence, Rejection, Viewer};

use super::{KindInfo, RoomCore};
use crate::{MatchId, MatchRecord, MemberId, Participant, PlayerId};

/// A kind whose matches end as soon as they start must not start them without pause.
const RESTART_DELAY: Millis = Millis::seconds(1);

/// A kind of room. It decides who gets in, when a match starts and what its members see. Its
/// [`RoomCore`] does the rest, and it is a [`Room`](crate::Room) with no further code.
///
/// Each hook is called once all that was due before it has happened. A hook that accepts is
/// followed by [`Self::update`], and the room is then redrawn and saved. A hook that refuses must
/// change nothing.
pub trait RoomKind: Sized + Send + 'static {
    /// Its name and policies.
    const INFO: KindInfo;

    /// What is saved, as JSON. Give each field that is added later a `#[serde(default)]`.
    type State: Serialize + DeserializeOwned;

    /// What a visitor sends to get in.
    type Join: DeserializeOwned;

    /// What a member can ask for.
    type Command: DeserializeOwned;

    /// A new room for any visitor who asks. By default only the host program can make one.
    ///
    /// # Errors
    /// If visitors may not.
    fn open(_core: RoomCore) -> Result<Self, Rejection> {
        Err(ErrorCode::Forbidden.fixed("Visitors cannot open this kind of room."))
    }

    /// Puts a saved room together again. `core` has its match, and nobody is connected.
    fn restore(core: RoomCore, state: Self::State, now: Millis) -> Self;

    /// Its core.
    fn core(&self) -> &RoomCore;

    /// Its core, to change.
    fn core_mut(&mut self) -> &mut RoomCore;

    /// What to save.
    fn state(&self) -> &Self::State;

    /// Lets a visitor in, or a member back in under the id that they had.
    ///
    /// # Errors
    /// If they may not enter.
    fn on_join(
        &mut self,
        now: Millis,
        player: &PlayerId,
        join: Self::Join,
    ) -> Result<MemberId, Rejection>;

    /// A member has connected or dropped. By default the match is told at once.
    fn on_connection(&mut self, now: Millis, member: MemberId, is_connected: bool) {
        if let Some(seat) = self.viewer_of(member).seat() {
            let change = if is_connected { Presence::Reconnect } else { Presence::Disconnect };
            // It is refused if the match is over, or knows already.
            let _ = self.core_mut().presence(now, seat, change);
        }
    }

    /// Carries out a member's command.
    ///
    /// # Errors
    /// If it is not theirs to give, or not now.
    fn on_command(
        &mut self,
        _now: Millis,
        _member: MemberId,
        _command: Self::Command,
    ) -> Result<(), Rejection> {
        Err(ErrorCode::InvalidCommand.fixed("This room takes no commands."))
    }

    /// Looks at a member's input before the match gets it.
    ///
    /// # Errors
    /// If the match must not get it.
    fn check_input(&self, _member: MemberId, _json: &str) -> Result<(), Rejection> {
        Ok(())
    }

    /// A match has ended, in whatever way. It is called once for each, and the record is stored
    /// together with what this changes.
    fn on_result(&mut self, _now: Millis, _record: &MatchRecord) {}

    /// Storage has committed a match's record.
    fn on_stored(&mut self, _id: &MatchId) {}

    /// Does whatever follows from the state and the time, and returns when to do so again. It is
    /// also called after every change, so a room has no timers to cancel.
    fn update(&mut self, _now: Millis) -> Option<Millis> {
        None
    }

    /// What everyone in the room sees. Clients expect [`Play::view`](crate::Play::view) under `match`.
    fn room_view(&self) -> impl Serialize;

    /// What one member alone is told. By default that is their id.
    fn member_view(&self, member: MemberId) -> impl Serialize {
        serde_json::json!({ "member": member })
    }

    /// Whose eyes a member watches the match through. A player's inputs go to that seat.
    fn viewer_of(&self, member: MemberId) -> Viewer;

    /// Who holds each seat of the running match, for its record.
    fn participants(&self) -> Vec<Participant>;

    /// The people who are members, connected or not. A host can find the room by them.
    fn players(&self) -> impl Iterator<Item = &PlayerId>;

    /// Whether a visitor is coming back, and so is spared the limits on strangers.
    fn is_returning(&self, player: &PlayerId) -> bool {
        self.players().any(|member| member == player)
    }

    /// Other texts that a host can find the room by, such as the hash of an invitation.
    fn tags(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }

    /// How long the room stays open with nobody connected.
    fn empty_wait(&self) -> Millis {
        let limits = &self.core().services().limits;
        if self.players().next().is_some() { limits.empty_wait } else { limits.unused_wait }
    }

    /// How long a connection may be silent, if that is less than the host allows.
    fn connection_timeout(&self) -> Option<Millis> {
        None
    }

    /// Changes the room from outside its hooks, with the same steps before and after as a hook has.
    /// There is no need to implement this or the next two.
    ///
    /// # Errors
    /// `ROOM_CLOSED`, or the refusal of `change`.
    fn change<T>(
        &mut self,
        now: Millis,
        change: impl FnOnce(&mut Self) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        advance(self, now);
        self.core().outbox.closed.clone().map_or(Ok(()), Err)?;
        let verdict = change(self);
        if verdict.is_ok() || self.core().has_unrecorded_result() {
            settle(self, now);
        }
        verdict
    }

    /// Connects a visitor, as [`Room::admit`](crate::Room::admit) does with JSON.
    ///
    /// # Errors
    /// `ROOM_CLOSED`, or the refusal of [`Self::on_join`].
    fn join(
        &mut self,
        now: Millis,
        player: &PlayerId,
        join: Self::Join,
    ) -> Result<MemberId, Rejection> {
        self.change(now, |room| {
            let member = room.on_join(now, player, join)?;
            if room.core_mut().connected.insert(member) {
                room.on_connection(now, member, true);
            }
            Ok(member)
        })
    }

    /// Runs a command, as [`Room::command`](crate::Room::command) does with JSON.
    ///
    /// # Errors
    /// `ROOM_CLOSED`, or the refusal of [`Self::on_command`].
    fn run(
        &mut self,
        now: Millis,
        member: MemberId,
        command: Self::Command,
    ) -> Result<(), Rejection> {
        self.change(now, |room| {
            room.on_command(now, member, command)?;
            room.core_mut().activity.last_action = now;
            Ok(())
        })
    }
}

/// Runs all that is due by `now`, each thing at its own time.
pub(super) fn advance(room: &mut impl RoomKind, now: Millis) {
    while let Some(due) = room.core_mut().advance_to_update(now) {
        settle(room, due);
    }
}

/// Works out what follows from a change: the kind's update, closing, and the match's result.
pub(super) fn settle(room: &mut impl RoomKind, now: Millis) {
    let mut due = update(room, now);
    if record_result(room, now) {
        due = update(room, now);
    }
    if record_result(room, now) {
        due = now + RESTART_DELAY;
    }
    let core = room.core_mut();
    // A time that has passed would be run for ever.
    core.next_update = (!core.is_closed()).then_some(due.max(now + Millis(1)));
    core.mark_changed();
}

fn update(room: &mut impl RoomKind, now: Millis) -> Millis {
    let due = room.update(now);
    let empty_wait = room.core().connected.is_empty().then(|| room.empty_wait());
    let core = room.core_mut();
    let closes_at = core.activity.closing_time(now, empty_wait, &core.services.limits);
    if closes_at <= now {
        core.close(now);
    }
    // This draws a match that has just started, even if it is paused.
    core.advance_match(now);
    due.map_or(closes_at, |due| due.min(closes_at))
}

/// Returns whether a match had ended.
fn record_result(room: &mut impl RoomKind, now: Millis) -> bool {
    let participants = room.core().has_unrecorded_result().then(|| room.participants());
    let Some(record) = participants.and_then(|seats| room.core_mut().record(seats)) else {
        return false;
    };
    submit(room, now, record);
    true
}

/// Gives a record to the room, and then to storage.
pub(super) fn submit<K: RoomKind>(room: &mut K, now: Millis, mut record: MatchRecord) {
    record.unranked = K::INFO.is_private;
    room.core_mut().is_playing = false;
    room.on_result(now, &record);
    room.core_mut().outbox.records.finished.push(record);
}
