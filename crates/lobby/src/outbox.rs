//! What a room has done that its host has yet to act on.

use shindig_core::{Rejection, To};

use crate::{MemberId, Records};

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
    /// What goes to storage with the next checkpoint.
    pub records: Records,
}
