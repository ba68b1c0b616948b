//! A person, bot or screen in a party.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use super::choice::Choice;
use crate::{MemberId, PlayerId};

/// What someone is in the room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// To play.
    #[default]
    Player,
    /// To watch and chat.
    Audience,
    /// To show the room on a big screen, with no name and no say.
    Screen,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Member {
    pub id: MemberId,
    /// `None` for a bot or a screen.
    pub player: Option<PlayerId>,
    pub name: String,
    pub role: Role,
    /// The first release did not store it.
    #[serde(default)]
    pub character: Option<u8>,
    pub away_since: Option<Millis>,
    /// They have been away for as long as a seat is held.
    #[serde(skip)]
    pub is_long_gone: bool,
    pub ready: bool,
    pub vote: Option<String>,
    #[serde(default, skip_serializing_if = "Choice::is_empty")]
    pub choice: Choice,
    #[serde(rename = "record")]
    pub totals: Totals,
    /// When their chat messages of the last minute were sent.
    pub chatted_at: Vec<Millis>,
}

/// What a member has come to over the evening.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub score: i32,
    pub wins: u32,
    pub played: u32,
}

impl Totals {
    pub fn add(&mut self, more: Self) {
        self.score = self.score.saturating_add(more.score);
        self.wins += more.wins;
        self.played += more.played;
    }
}

impl Member {
    pub fn is_person(&self) -> bool {
        self.player.is_some()
    }

    pub fn is_bot(&self) -> bool {
        self.player.is_none() && self.role == Role::Player
    }

    pub fn is_here(&self) -> bool {
        self.away_since.is_none()
    }

    pub fn is_present_person(&self) -> bool {
        self.is_person() && self.is_here()
    }

    /// Whether they could be dealt in. Someone whose phone has only just locked could.
    pub fn is_available(&self) -> bool {
        self.role == Role::Player && !self.is_long_gone
    }
}
