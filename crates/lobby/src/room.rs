//! What every kind of room offers to whatever connects people to it.

use std::any::Any;
use std::sync::Arc;

use shindig_core::{InputKind, Millis, Rejection, Viewer};

use crate::{
    JournalChunk, MatchId, MemberId, Outbox, Play, PlayerId, Records, RoomEdit, SavedRoom,
};

/// Asked before each match that a room's members call for. A refusal is passed on to them.
pub type MatchPermit = Box<dyn Fn() -> Result<(), Rejection> + Send>;

/// A room, speaking JSON. Each method that takes a time first runs what is due by then, and
/// leaves its effects in the [`Outbox`].
///
/// This is the side that a hub calls. To write a room, implement [`RoomKind`](crate::RoomKind).
pub trait Room: Any + Send {
    /// Lets a visitor in, or back in.
    ///
    /// # Errors
    /// If they may not enter.
    fn admit(&mut self, now: Millis, player: &PlayerId, join: &str) -> Result<MemberId, Rejection>;

    /// A member's connection was lost.
    fn dropped(&mut self, now: Millis, member: MemberId);

    /// Runs a member's command.
    ///
    /// # Errors
    /// If it is malformed or not allowed.
    fn command(&mut self, now: Millis, member: MemberId, json: &str) -> Result<(), Rejection>;

    /// Passes a member's input to the match.
    ///
    /// # Errors
    /// If they are not playing, or the match refuses it.
    fn input(&mut self, now: Millis, member: MemberId, json: &str) -> Result<InputKind, Rejection>;

    /// Lets time pass.
    fn advance(&mut self, now: Millis);

    /// When something next happens by itself.
    fn deadline(&self) -> Option<Millis>;

    /// Whether `player` is a member already.
    fn knows(&self, player: &PlayerId) -> bool;

    /// What the room can be found by. A hub reads it again whenever the room may have changed.
    fn keys(&self) -> Vec<RoomKey> {
        Vec::new()
    }

    /// How long a connection may be silent, if that is less than the host allows.
    fn silence_limit(&self) -> Option<Millis> {
        None
    }

    /// Limits the matches that its members may begin, in a room that anyone can open.
    fn set_match_permit(&mut self, _permit: MatchPermit) {}

    /// What everyone in the room sees.
    fn public_view(&self) -> String;

    /// What one member alone is told.
    fn private_view(&self, member: MemberId) -> String;

    /// Whose eyes a member watches the match through.
    fn viewer(&self, member: MemberId) -> Viewer;

    /// The match on show.
    fn play(&self) -> Option<&Play>;

    /// The effects that have not been dealt with.
    fn outbox(&mut self) -> &mut Outbox;

    /// The room as it stands, and what has to be stored with it.
    fn checkpoint(&mut self) -> (SavedRoom, Records);

    /// What has changed since the last checkpoint or edit, and the journal lines to store with it.
    /// With `None`, nothing less than [`Self::checkpoint`] will do.
    fn edit(&mut self) -> Option<(RoomEdit, Vec<JournalChunk>)> {
        None
    }

    /// A finished match's record has been committed.
    fn stored(&mut self, id: &MatchId);
}

/// Something that a host can find a room by, besides its code.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RoomKey {
    /// One of its [members](crate::RoomKind::players).
    Player(PlayerId),
    /// One of its [tags](crate::RoomKind::tags).
    Tag(Arc<str>),
}

impl RoomKey {
    /// The key of a tag.
    pub fn tag(text: &str) -> Self {
        Self::Tag(text.into())
    }
}
