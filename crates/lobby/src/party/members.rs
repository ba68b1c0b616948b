//! Everyone in a party.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Rejection};

use super::by_member::{ByMember, OfMember};
use super::choice::Choice;
use super::member::{Member, Role, Totals};
use super::outside::Outside;
use crate::{MemberId, PartyCode, PlayerId};

/// How many shapes the pages can draw. Later characters have the same ones in other colours.
const SHAPES: usize = 16;
const CHARACTERS: usize = SHAPES * SHAPES;

pub(super) const UNKNOWN: Rejection =
    PartyCode::NoSuchMember.fixed("That person is not in the room.");

/// In the order they joined.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Members {
    list: ByMember<Member>,
    joined: u32,
    #[serde(default)]
    pub outside: Outside,
}

impl Members {
    /// Someone with a number of their own, who is not in the room yet.
    pub fn newcomer(&mut self, player: Option<PlayerId>, name: String, role: Role) -> Member {
        self.joined += 1;
        Member {
            id: MemberId(self.joined),
            player,
            name,
            role,
            character: None,
            away_since: None,
            is_long_gone: false,
            ready: false,
            vote: None,
            choice: Choice::default(),
            totals: Totals::default(),
            chatted_at: Vec::new(),
        }
    }

    pub fn add(&mut self, player: Option<PlayerId>, name: String, role: Role) -> MemberId {
        let member = self.newcomer(player, name, role);
        self.insert(member)
    }

    pub fn insert(&mut self, member: Member) -> MemberId {
        let id = member.id;
        self.list.push(member);
        self.settle_character(id);
        id
    }

    pub fn remove(&mut self, id: MemberId) -> Option<Member> {
        let position = self.position(id).ok()?;
        Some(self.list.rearrange(|list| list.remove(position)))
    }

    pub fn has_anyone_joined(&self) -> bool {
        self.joined > 0
    }

    /// Leaves a member their character, unless they have none or would share a player's.
    pub fn settle_character(&mut self, id: MemberId) {
        let others = uses(self.iter().chain(self.outside.members()).filter(|one| one.id != id));
        let players = uses(self.players().filter(|one| one.id != id));
        let Ok(member) = self.get_mut(id) else { return };
        let clashes = |one| member.role == Role::Player && players[usize::from(one)] > 0;
        if member.role != Role::Screen && member.character.is_none_or(clashes) {
            // No shape comes twice among the players until each has come once.
            let best = (0..CHARACTERS).min_by_key(|&one| (players[one], one / SHAPES, others[one]));
            member.character = best.map(|one| one as u8);
        }
    }

    /// Notes who has been away for `wait`, and returns when the next one will have been.
    pub fn note_the_long_gone(&mut self, now: Millis, wait: Millis) -> Option<Millis> {
        Millis::earliest(self.iter_mut().map(|member| {
            let gone_at = member.away_since.map(|since| since + wait);
            member.is_long_gone = gone_at.is_some_and(|at| at <= now);
            gone_at.filter(|&at| now < at)
        }))
    }

    pub fn get(&self, id: MemberId) -> Result<&Member, Rejection> {
        Ok(&self.list[self.position(id)?])
    }

    pub fn get_mut(&mut self, id: MemberId) -> Result<&mut Member, Rejection> {
        let position = self.position(id)?;
        Ok(&mut self.list[position])
    }

    fn position(&self, id: MemberId) -> Result<usize, Rejection> {
        self.list.positions(id).next().ok_or(UNKNOWN)
    }

    /// The totals of a member, or of one who has left.
    pub fn totals_mut(&mut self, id: MemberId) -> Option<&mut Totals> {
        self.everyone_mut().find(|one| one.id == id).map(|one| &mut one.totals)
    }

    pub fn reset_totals(&mut self) {
        self.everyone_mut().for_each(|one| one.totals = Totals::default());
    }

    /// The members, and those who have left.
    pub fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.list.iter_mut().chain(self.outside.members_mut())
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

/// How many of `members` have each character.
fn uses<'a>(members: impl Iterator<Item = &'a Member>) -> [u32; CHARACTERS] {
    let mut uses = [0; CHARACTERS];
    members.filter_map(|one| one.character).for_each(|one| uses[usize::from(one)] += 1);
    uses
}

impl OfMember for Member {
    fn member(&self) -> MemberId {
        self.id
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
