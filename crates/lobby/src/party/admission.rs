//! Coming into a party and going out of it.

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Rejection};

use super::member::Member;
use super::members::UNKNOWN;
use super::{OutsideReason, Party, Role};
use crate::name::Names;
use crate::{MemberId, PartyCode, PlayerId, Room, clean_name};

/// How many barred or screen-showing browsers a room remembers.
const REMEMBERED: usize = 256;

const KICKED: Rejection = ErrorCode::Kicked.fixed("The host removed you from the room.");
const LOCKED: Rejection = PartyCode::RoomLocked.fixed("The host has locked this room.");

/// What a visitor asks for. A member who only dropped keeps their name and role.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Join {
    /// Needed the first time, except for a screen.
    pub name: Option<String>,
    /// A player is put in the audience if the room is full.
    pub role: Role,
}

impl Join {
    /// Asks to play under `name`.
    pub fn player(name: &str) -> Self {
        Self { name: Some(name.into()), role: Role::Player }
    }
}

impl Party {
    pub(super) fn let_in(
        &mut self,
        now: Millis,
        player: &PlayerId,
        join: Join,
    ) -> Result<MemberId, Rejection> {
        if self.state.barred.contains(player) {
            return Err(KICKED);
        }
        match self.state.members.of_player(player) {
            _ if join.role == Role::Screen => self.add_screen(player),
            Some(member) => Ok(member.id),
            None => self.enrol(now, player, join),
        }
    }

    fn add_screen(&mut self, player: &PlayerId) -> Result<MemberId, Rejection> {
        if self.state.locked && !self.knows(player) {
            return Err(LOCKED);
        }
        if self.state.members.with_role(Role::Screen).count() >= self.limits().screens {
            return Err(ErrorCode::RoomFull.fixed("This room is on too many screens."));
        }
        remember(&mut self.state.screens_seen, player);
        Ok(self.state.members.add(None, String::new(), Role::Screen))
    }

    fn enrol(&mut self, now: Millis, player: &PlayerId, join: Join) -> Result<MemberId, Rejection> {
        let outside = &self.state.members.outside;
        if self.state.locked && !outside.has_left(player) {
            self.note_locked_out(player, join.name.as_deref());
            return Err(LOCKED);
        }
        let earlier = outside.of_player(player).map(|one| one.member.id);
        let typed = join.name.ok_or(PartyCode::NameNeeded.fixed("Choose a name to join with."))?;
        let name = self.free_name(&typed, None)?;
        let role = self.make_room(join.role)?;

        self.core.keep_open(now);
        let members = &mut self.state.members;
        Ok(match earlier.and_then(|id| members.outside.take(id)) {
            Some(member) => {
                members.insert(Member { name, role, ready: false, vote: None, ..member })
            }
            None => members.add(Some(player.clone()), name, role),
        })
    }

    /// While a member is away, whoever finds the room locked may be them on a new device.
    pub(super) fn lists_the_locked_out(&self) -> bool {
        let is_anyone_missed = self.state.members.iter().any(|one| !one.is_here());
        self.state.locked && !self.state.has_roster && is_anyone_missed
    }

    fn note_locked_out(&mut self, player: &PlayerId, typed: Option<&str>) {
        let name = typed.and_then(|typed| clean_name(typed, self.limits().name_length).ok());
        let is_news =
            self.lists_the_locked_out() && self.state.members.outside.of_player(player).is_none();
        let members = &mut self.state.members;
        if let Some(name) = name.filter(|_| is_news) {
            let visitor = members.newcomer(Some(player.clone()), name, Role::Audience);
            members.outside.keep(visitor, OutsideReason::LockedOut);
            self.core.mark_changed();
        }
    }

    pub(super) fn rename(&mut self, id: MemberId, typed: &str) -> Result<(), Rejection> {
        let name = self.free_name(typed, Some(id))?;
        self.state.members.get_mut(id)?.name = name;
        Ok(())
    }

    /// Removes a bot, or bars a person, even one who has left already.
    pub(super) fn kick(&mut self, id: MemberId) -> Result<(), Rejection> {
        if [self.state.host, self.state.absent_host].contains(&Some(id)) {
            return Err(PartyCode::IsHost.fixed("The host can leave, but not be removed."));
        }
        let member = self.remove(id, KICKED).or_else(|| self.state.members.outside.take(id));
        let member = member.ok_or(UNKNOWN)?;
        if let Some(player) = &member.player {
            remember(&mut self.state.barred, player);
            self.state.members.outside.keep(member, OutsideReason::Barred);
        }
        Ok(())
    }

    pub(super) fn lift_bar(&mut self, id: MemberId) -> Result<(), Rejection> {
        let outside = &mut self.state.members.outside;
        let is_barred = outside.get(id).is_some_and(|one| one.why == OutsideReason::Barred);
        let member = is_barred.then(|| outside.take(id)).flatten();
        let member = member.ok_or(PartyCode::NotBarred.fixed("That person is not barred."))?;
        self.state.barred.retain(|player| Some(player) != member.player.as_ref());
        outside.keep(member, OutsideReason::Left);
        Ok(())
    }

    /// Takes a person out of the room, and keeps what is theirs for their return.
    pub(super) fn remove_but_remember(&mut self, id: MemberId, why: Rejection) {
        if let Some(member) = self.remove(id, why) {
            self.state.members.outside.keep(member, OutsideReason::Left);
        }
    }

    /// The update that follows tells the match and finds a new host.
    pub(super) fn remove(&mut self, id: MemberId, why: Rejection) -> Option<Member> {
        let member = self.state.members.remove(id)?;
        self.state.seating.give_up(id);
        self.core.dismiss(id, why);
        Some(member)
    }

    pub(super) fn free_name(
        &self,
        typed: &str,
        owner: Option<MemberId>,
    ) -> Result<String, Rejection> {
        let limit = self.limits().name_length;
        let others = self.state.members.iter().filter(|member| Some(member.id) != owner);
        let name = clean_name(typed, limit)?;
        Ok(Names::of(others.map(|member| &*member.name)).take(&name, limit))
    }
}

fn remember(list: &mut Vec<PlayerId>, player: &PlayerId) {
    list.retain(|known| known != player);
    list.push(player.clone());
    list.drain(..list.len().saturating_sub(REMEMBERED));
}
