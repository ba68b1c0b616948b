//! What a party holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shindig_core::{Rejection, SettingValues};

use super::members::Members;
use super::phase::Phase;
use super::seating::Seating;
use super::{ChatLine, LastMatch};
use crate::{Edition, Limits, MemberId, PlayerId, RoomCore};

/// A party room. Drive it through [`Self::join`], [`Self::run`] and the [`Room`](crate::Room) trait.
pub struct Party {
    /// It has a match from the start until the results leave the screen.
    pub(super) core: RoomCore,
    pub(super) state: State,
}

/// What a party saves.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    pub(super) phase: Phase,
    pub(super) members: Members,
    /// Whoever has the host's powers now.
    pub(super) host: Option<MemberId>,
    /// The real host, while someone stands in for them.
    #[serde(default)]
    pub(super) absent_host: Option<MemberId>,
    pub(super) locked: bool,
    /// The room is for one match, and has no host; see [`Party::for_roster`].
    #[serde(default)]
    pub(super) has_roster: bool,
    pub(super) barred: Vec<PlayerId>,
    /// Browsers that have shown the big screen, and may again while the room is locked.
    pub(super) screens_seen: Vec<PlayerId>,
    pub(super) game: String,
    pub(super) settings: BTreeMap<String, SettingValues>,
    /// Content ids used in each game, oldest first.
    pub(super) recent: BTreeMap<String, Vec<String>>,
    pub(super) matches_played: u32,
    pub(super) seating: Seating,
    pub(super) last: Option<LastMatch>,
    pub(super) chat: Chat,
}

/// Lines by a rising number, so that dropping the oldest is a small patch.
pub(super) type Chat = BTreeMap<u32, ChatLine>;

impl Party {
    pub(super) fn limits(&self) -> &Limits {
        &self.core.services().limits
    }

    /// The chosen game, with the pack that it would be played with.
    pub(super) fn edition(&self) -> Result<&Edition, Rejection> {
        self.core.edition(&self.state.game)
    }
}
