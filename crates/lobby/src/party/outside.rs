//! Those whom a party remembers though they are not in it.

use serde::{Deserialize, Serialize};

use super::member::Member;
use crate::{MemberId, PlayerId};

/// They are in every save and every snapshot.
const REMEMBERED: usize = 64;

/// Why someone is not in the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum OutsideReason {
    /// They left, and are the same member if they come back.
    Left,
    /// The host removed them.
    Barred,
    /// They found the room locked, and may be a member on a new device.
    LockedOut,
}

/// Someone who is not in the room, but whom the host can still name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct OutsiderView {
    pub id: MemberId,
    pub name: String,
    pub why: OutsideReason,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Outsider {
    pub member: Member,
    pub why: OutsideReason,
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Outside(Vec<Outsider>);

impl Outside {
    /// Those with the least to lose are forgotten first, so a crowd of strangers erases no points.
    pub fn keep(&mut self, member: Member, why: OutsideReason) {
        self.0.push(Outsider { member, why });
        let stake = |one: &Outsider| {
            (
                one.member.totals.played > 0,
                one.why == OutsideReason::Barred,
                one.why == OutsideReason::Left,
            )
        };
        let least = (0..self.0.len()).min_by_key(|&index| stake(&self.0[index]));
        if let Some(least) = least.filter(|_| self.0.len() > REMEMBERED) {
            self.0.remove(least);
        }
    }

    pub fn get(&self, id: MemberId) -> Option<&Outsider> {
        self.0.iter().find(|one| one.member.id == id)
    }

    pub fn of_player(&self, player: &PlayerId) -> Option<&Outsider> {
        self.0.iter().find(|one| one.member.player.as_ref() == Some(player))
    }

    /// Whether `player` was a member, and is welcome back.
    pub fn has_left(&self, player: &PlayerId) -> bool {
        self.of_player(player).is_some_and(|one| one.why == OutsideReason::Left)
    }

    pub fn take(&mut self, id: MemberId) -> Option<Member> {
        self.0.extract_if(.., |one| one.member.id == id).next().map(|one| one.member)
    }

    pub fn forget_the_locked_out(&mut self) {
        self.0.retain(|one| one.why != OutsideReason::LockedOut);
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().map(|one| &one.member)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.0.iter_mut().map(|one| &mut one.member)
    }

    pub fn view(&self) -> Vec<OutsiderView> {
        let view = |Outsider { member, why }: &Outsider| OutsiderView {
            id: member.id,
            name: member.name.clone(),
            why: *why,
        };
        self.0.iter().map(view).collect()
    }
}
