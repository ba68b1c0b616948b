//! Who holds the host's powers.

use shindig_core::{Millis, Rejection};

use super::member::Member;
use super::state::State;
use super::{Party, Role};
use crate::{MemberId, PartyCode, PlayerId};

impl Party {
    /// Whether `player` is the host.
    pub fn is_host(&self, player: &PlayerId) -> bool {
        self.state.members.of_player(player).is_some_and(|one| Some(one.id) == self.state.host)
    }

    /// A stand-in can pass on only what they have, so an absent host still gets the role back.
    pub(super) fn hand_over(&mut self, heir: MemberId) -> Result<(), Rejection> {
        if !self.state.members.get(heir)?.is_present_person() {
            return Err(PartyCode::CannotHost.fixed("Only a connected person can be the host."));
        }
        self.make_host(heir);
        Ok(())
    }

    /// Returns when someone will stand in for the host, if they stay away.
    pub(super) fn keep_a_host(&mut self, now: Millis) -> Option<Millis> {
        let State { host, absent_host, members, .. } = &mut self.state;
        absent_host.take_if(|id| Some(*id) == *host || members.get(*id).is_err());
        let member = |id: Option<MemberId>| self.state.members.get(id?).ok();
        let returned = member(self.state.absent_host).filter(|one| one.is_here());
        let successor = self.successor();
        match (returned, member(self.state.host), successor) {
            (Some(owner), ..) => self.make_host(owner.id),
            (_, None, Some(heir)) => self.make_host(heir.id),
            (_, None, None) => self.state.host = None,
            (_, Some(host), Some(heir)) if heir.is_here() && self.host_is_overdue(host, now) => {
                let stand_in = heir.id;
                self.state.absent_host = self.state.absent_host.or(Some(host.id));
                self.make_host(stand_in);
            }
            _ => {}
        }
        let away_since = self.state.members.get(self.state.host?).ok()?.away_since?;
        Some(away_since + self.limits().host_wait).filter(|&at| now < at)
    }

    fn host_is_overdue(&self, host: &Member, now: Millis) -> bool {
        host.away_since.is_some_and(|since| since + self.limits().host_wait <= now)
    }

    /// A watcher must not get the room just because every player's phone is locked.
    fn successor(&self) -> Option<&Member> {
        let people = self.state.members.iter().filter(|member| member.is_person());
        people.min_by_key(|one| (one.role != Role::Player, !one.is_here()))
    }

    fn make_host(&mut self, heir: MemberId) {
        let had_host = self.state.host.replace(heir).is_some();
        self.state.absent_host.take_if(|owner| *owner == heir);
        let name = |id: MemberId| self.state.members.get(id).ok().map(|one| &one.name);
        let news = match (name(heir), self.state.absent_host.and_then(name)) {
            (Some(heir), Some(owner)) => format!("{heir} is the host until {owner} is back."),
            (Some(heir), None) if had_host => format!("{heir} is now the host."),
            _ => return,
        };
        self.announce(news);
    }
}
