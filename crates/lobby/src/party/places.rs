//! The limited places among the players and in the audience, and who gives way to whom.

use shindig_core::{ErrorCode, Rejection};

use super::member::Member;
use super::{Party, Role};
use crate::{MemberId, PartyCode};

pub(super) const NO_PLACE: Rejection = ErrorCode::RoomFull.fixed("Every player's place is taken.");
const FULL: Rejection = ErrorCode::RoomFull.fixed("This room is full, and so is its audience.");
const AWAY_TOO_LONG: Rejection = ErrorCode::Left.fixed("You were away too long.");

impl Party {
    /// Finds a newcomer a place: the one that they want, or else one in the audience.
    pub(super) fn make_room(&mut self, wanted: Role) -> Result<Role, Rejection> {
        if wanted == Role::Player && self.free_a_place(Role::Player) {
            return Ok(Role::Player);
        }
        self.free_a_place(Role::Audience).then_some(Role::Audience).ok_or(FULL)
    }

    pub(super) fn promote(&mut self, id: MemberId) -> Result<(), Rejection> {
        if self.state.members.get(id)?.role != Role::Audience {
            return Err(PartyCode::NotWatching.fixed("Only a watcher can be seated."));
        }
        if !self.has_place(Role::Player) {
            let gone = self.who_gives_way(Role::Player).ok_or(NO_PLACE)?;
            self.set_role(gone, Role::Audience);
        }
        self.set_role(id, Role::Player);
        Ok(())
    }

    /// Whether the host could seat a watcher.
    pub(super) fn could_seat_a_watcher(&self) -> bool {
        self.has_place(Role::Player) || self.who_gives_way(Role::Player).is_some()
    }

    /// Whether there is a place, once someone who is long gone has given way. They keep their points.
    pub(super) fn free_a_place(&mut self, role: Role) -> bool {
        if self.has_place(role) {
            return true;
        }
        let Some(gone) = self.who_gives_way(role) else { return false };
        if role == Role::Player && self.has_place(Role::Audience) {
            self.set_role(gone, Role::Audience);
        } else {
            self.remove_but_remember(gone, AWAY_TOO_LONG);
        }
        true
    }

    fn has_place(&self, role: Role) -> bool {
        let limits = self.limits();
        let places = if role == Role::Player { limits.players } else { limits.audience };
        self.state.members.with_role(role).count() < places
    }

    /// The longest away, but not the host, nor anyone whose seat is still held.
    fn who_gives_way(&self, role: Role) -> Option<MemberId> {
        let state = &self.state;
        let has_no_stake = |one: &&Member| {
            let is_host = [state.host, state.absent_host].contains(&Some(one.id));
            one.is_long_gone && !is_host && state.seating.seat_of(one.id).is_none()
        };
        let gone = state.members.with_role(role).filter(has_no_stake);
        gone.min_by_key(|one| one.away_since).map(|one| one.id)
    }

    fn set_role(&mut self, id: MemberId, role: Role) {
        if let Ok(member) = self.state.members.get_mut(id) {
            member.role = role;
            member.vote = None;
        }
        self.state.members.settle_character(id);
    }
}
