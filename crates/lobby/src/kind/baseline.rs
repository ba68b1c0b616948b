//! What a room remembers of its last save, to tell what has changed since.

use serde_json::value::RawValue;

/// A room as its last save or edit left it.
pub(super) struct Baseline {
    pub state: Box<RawValue>,
    /// The room's state may no longer be that one.
    pub is_stale: bool,
    /// Twice its size when the room was last saved whole. A host counts its memory by those saves.
    pub most_bytes: usize,
    pub outline: Outline,
}

/// What no edit can change. A new pack or match also leaves a record.
#[derive(PartialEq)]
pub(super) struct Outline {
    pub packs: usize,
    pub has_play: bool,
    pub has_running_play: bool,
}

impl Baseline {
    pub fn new(state: Box<RawValue>, outline: Outline) -> Self {
        let most_bytes = 2 * state.get().len();
        Self { state, is_stale: false, most_bytes, outline }
    }
}
