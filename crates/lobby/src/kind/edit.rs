//! What is stored of a room between two saves.

use serde::{Deserialize, Serialize};

use super::activity::Activity;
use super::splice::Splice;
use crate::play::Progress;

/// What has changed in a room since its last save or edit. Of its match it says only how far that
/// has got, since the journal has the rest.
#[derive(Debug, Serialize, Deserialize)]
pub struct RoomEdit {
    pub(super) activity: Activity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) state: Option<Splice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) play: Option<Progress>,
    #[serde(skip)]
    pub(super) work: usize,
}

impl RoomEdit {
    /// Whether it changes the room's own state. If not, the next edit can do without it.
    pub fn changes_state(&self) -> bool {
        self.state.is_some()
    }

    /// What it adds to the time of a restore besides its own size, as a number of bytes to read.
    pub fn work(&self) -> usize {
        self.work
    }
}
