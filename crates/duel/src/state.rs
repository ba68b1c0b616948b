//! What a duel holds.

use serde::{Deserialize, Serialize};
use shindig_core::Seat;
use shindig_lobby::{MemberId, PlayerId, RoomCore};

use crate::{Account, DuelResult, Secret, SecretHash};

/// A duel room. Seat its players with [`Self::new`] and [`Self::accept`], then drive it through
/// the [`Room`](shindig_lobby::Room) trait.
pub struct Duel {
    /// It has a match from the start of a round until the next, or until a seat is given up.
    pub(crate) core: RoomCore,
    pub(crate) state: State,
    /// Only its hash is saved.
    pub(crate) invitation: Option<Secret>,
}

/// What a duel saves.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub(crate) game: String,
    /// The request that made the room, and whose it was.
    pub(crate) opened_by: (PlayerId, String),
    /// One or two. During a round, a holder's place here is their seat.
    pub(crate) holders: Vec<Holder>,
    pub(crate) members_ever: u32,
    pub(crate) invitation: Option<SecretHash>,
    /// Who is playing, while a round is running.
    pub(crate) playing: Option<[Account; 2]>,
    /// The latest rounds, oldest first.
    pub(crate) results: Vec<DuelResult>,
    /// Whoever last held the other seat, who can still be reported.
    pub(crate) departed: Option<Account>,
    /// How they went.
    #[serde(default)]
    pub(crate) departure: Option<Departure>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Holder {
    pub member: MemberId,
    pub account: Account,
    /// A restored room has nobody connected, and so nobody ready.
    #[serde(skip)]
    pub ready: bool,
    /// The session whose connection was last admitted.
    #[serde(skip)]
    pub session: Option<SecretHash>,
    /// The session that last dialled. A tab that has been replaced dials too, and is refused.
    #[serde(skip)]
    pub dialling: Option<SecretHash>,
}

/// How a rival went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Departure {
    /// Their account's label.
    pub label: String,
    /// Whether the operator put them out. If not, they left.
    pub revoked: bool,
}

impl Duel {
    pub(crate) fn is_full(&self) -> bool {
        self.state.holders.len() == 2
    }

    pub(crate) fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.find_seat(|holder| holder.member == member)
    }

    pub(crate) fn seat_for(&self, account: &PlayerId) -> Option<Seat> {
        self.find_seat(|holder| holder.account.id == *account)
    }

    pub(crate) fn find_seat(&self, is_wanted: impl Fn(&Holder) -> bool) -> Option<Seat> {
        self.state.holders.iter().position(is_wanted).map(|index| Seat(index as u8))
    }
}
