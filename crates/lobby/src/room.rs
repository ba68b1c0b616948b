//! What every kind of room offers to whatever connects people to it.

use std::any::Any;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use shindig_core::{ErrorCode, InputKind, Millis, Rejection, To, Viewer};

use crate::duel::Duel;
use crate::{
    Archive, MatchId, MemberId, Party, Play, PlayerId, Records, SavedRoom, Services, Shelf,
};

/// Asked before each match that a room's members call for. A refusal is passed on to them.
pub type MatchPermit = Box<dyn Fn() -> Result<(), Rejection> + Send>;

/// A room, speaking JSON. Each method that takes a time first runs what is due by then, and
/// leaves its effects in the [`Outbox`].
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

    /// A finished match's record has been committed.
    fn stored(&mut self, id: &MatchId);
}

/// A room's effects. Whoever deals with one clears it.
#[derive(Default)]
pub struct Outbox {
    /// The public and private views may have changed, and the room is worth saving.
    pub room_changed: bool,
    /// The match's feed has a new view for someone.
    pub views_changed: bool,
    /// The match's feed has a new frame.
    pub frame_changed: bool,
    /// The match's events, as JSON.
    pub events: Vec<(To, String)>,
    /// Those who are no longer members, and why.
    pub removed: Vec<(MemberId, Rejection)>,
    /// The room has closed, and why.
    pub closed: Option<Rejection>,
    pub(crate) records: Records,
}

/// Brings a room back at the room time at which it was saved, with nobody connected.
///
/// # Errors
/// `CORRUPT_SAVE`.
pub fn restore_room(
    now: Millis,
    saved: &SavedRoom,
    services: &Arc<Services>,
    shelf: Shelf,
) -> Result<Box<dyn Room>, Rejection> {
    recover_room(now, saved, services, &shelf)
}

/// As [`restore_room`], for a host that keeps journals: a match whose save will not do is then
/// [replayed forward](shindig_core::Match::recover).
///
/// # Errors
/// `CORRUPT_SAVE`.
pub fn recover_room(
    now: Millis,
    saved: &SavedRoom,
    services: &Arc<Services>,
    archive: &dyn Archive,
) -> Result<Box<dyn Room>, Rejection> {
    Ok(match saved {
        SavedRoom::Party(json) => {
            Box::new(Party::restore(now, json.get(), services.clone(), archive)?)
        }
        SavedRoom::Duel(json) => Box::new(Duel::restore(now, json.get(), services.clone())?),
    })
}

/// Reads JSON from outside, refusing it with `code` if it has the wrong shape.
pub(crate) fn parse<T: DeserializeOwned>(json: &str, code: ErrorCode) -> Result<T, Rejection> {
    serde_json::from_str(json).map_err(|error| code.because(format!("Malformed: {error}.")))
}
