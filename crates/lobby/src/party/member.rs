//! The people, bots and screens in a party.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rejection};

use crate::{MemberId, PlayerId};

const UNKNOWN: Rejection = Rejection::fixed("NO_SUCH_MEMBER", "That person is not in the room.");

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
    pub away_since: Option<Millis>,
    pub ready: bool,
    pub vote: Option<String>,
    pub record: Standing,
    /// When their chat messages of the last minute were sent.
    pub chatted_at: Vec<Millis>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Standing {
    pub score: i32,
    pub wins: u32,
    pub played: u32,
}

impl Standing {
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
}

/// In the order they joined.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Members {
    list: Vec<Member>,
    joined: u32,
}

impl Members {
    pub fn add(&mut self, player: Option<PlayerId>, name: String, role: Role) -> MemberId {
        self.joined += 1;
        let id = MemberId(self.joined);
        let (away_since, ready, vote, record, chatted_at) = Default::default();
        self.list.push(Member {
            id,
            player,
            name,
            role,
            away_since,
            ready,
            vote,
            record,
            chatted_at,
        });
        id
    }

    pub fn remove(&mut self, id: MemberId) {
        self.list.retain(|member| member.id != id);
    }

    pub fn get(&self, id: MemberId) -> Result<&Member, Rejection> {
        self.iter().find(|member| member.id == id).ok_or(UNKNOWN)
    }

    pub fn get_mut(&mut self, id: MemberId) -> Result<&mut Member, Rejection> {
        self.iter_mut().find(|member| member.id == id).ok_or(UNKNOWN)
    }

    pub fn of_player(&self, player: &PlayerId) -> Option<&Member> {
        self.iter().find(|member| member.player.as_ref() == Some(player))
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.with_role(Role::Player)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Member> {
        self.iter().filter(move |member| member.role == role)
    }
}

impl Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        &self.list
    }
}

impl DerefMut for Members {
    fn deref_mut(&mut self) -> &mut [Member] {
        &mut self.list
    }
}
