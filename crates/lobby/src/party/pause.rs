//! Why a match stands still, and who may set it going again.

use shindig_core::Millis;

use super::member::Member;
use super::phase::Phase;
use super::{Party, PauseReason, Role};
use crate::MemberId;

impl Party {
    pub(super) fn set_paused(&mut self, sender: MemberId, paused: bool) {
        let seating = &mut self.state.seating;
        seating.pause.paused_by_host = paused;
        seating.pause.owner = paused.then_some(sender);
        seating.recovering_until.take_if(|_| !paused);
    }

    /// Whether a member may end the host's pause. It is not left to the host alone, since the role
    /// may have passed to a phone that nobody is looking at, or to nobody who is here.
    pub(super) fn may_resume(&self, id: MemberId) -> bool {
        let members = &self.state.members;
        let pause = &self.state.seating.pause;
        let Ok(member) = members.get(id) else { return false };
        let has_a_say =
            || member.role == Role::Player || !members.players().any(Member::is_present_person);
        let is_in_charge = self.state.host == Some(id) || pause.owner == Some(id);
        let is_paused = self.state.phase == Phase::Playing && pause.paused_by_host;
        is_paused && member.is_person() && (is_in_charge || pause.is_abandoned && has_a_say())
    }

    pub(super) fn pause_reason(&self) -> Option<PauseReason> {
        let seating = &self.state.seating;
        let reasons = [
            (seating.recovering_until.is_some() && self.is_yet_to_begin(), PauseReason::Gathering),
            (seating.recovering_until.is_some(), PauseReason::Recovering),
            (self.is_deserted(), PauseReason::Deserted),
            (seating.pause.paused_by_host, PauseReason::Host),
            (seating.pause.waiting.is_some(), PauseReason::TooFew),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// Whether actions are refused. In a pause that nobody asked for, one that was on its way counts.
    pub(super) fn holds_actions(&self) -> bool {
        let is_gathering = self.pause_reason() == Some(PauseReason::Gathering);
        is_gathering || self.state.seating.pause.paused_by_host
    }

    /// Returns when to look at the waits for a restart and for the host again.
    pub(super) fn update_pause(&mut self, now: Millis) -> Option<Millis> {
        Millis::earliest([self.update_recovery(now), self.watch_owner(now)])
    }

    /// Stops the match's clock if there is a reason to, and otherwise lets it run.
    pub(super) fn set_clock(&mut self, now: Millis) {
        self.core.set_paused(now, self.pause_reason().is_some());
    }

    /// Returns when the wait for the players will be given up.
    fn update_recovery(&mut self, now: Millis) -> Option<Millis> {
        let mut until = self.state.seating.recovering_until?;
        self.core.set_paused(now, true);
        let is_deserted = self.is_deserted();
        let is_yet_to_begin = self.is_yet_to_begin();
        let recovery_wait = self.limits().recovery_wait;
        let seating = &mut self.state.seating;
        // The wait runs from the first return, since until then the server may be out of reach.
        let is_put_off = !is_yet_to_begin && !seating.pause.has_anyone_returned;
        if is_put_off {
            until = now + recovery_wait;
        }
        seating.pause.has_anyone_returned |= !is_deserted;
        let goes_on = now < until && seating.awaits_anyone(&self.state.members);
        seating.recovering_until = goes_on.then_some(until);
        seating.recovering_until.filter(|_| !(is_put_off && is_deserted))
    }

    /// Returns when the host's pause will be abandoned, if its owner stays away.
    fn watch_owner(&mut self, now: Millis) -> Option<Millis> {
        let host_wait = self.limits().host_wait;
        let pause = &mut self.state.seating.pause;
        let owner = pause.owner.or(self.state.host).and_then(|id| self.state.members.get(id).ok());
        let gone_at = match owner {
            Some(owner) => owner.away_since.map(|since| since + host_wait),
            None => Some(now),
        };
        pause.is_abandoned = gone_at.is_some_and(|at| at <= now);
        gone_at.filter(|&at| pause.paused_by_host && now < at)
    }

    fn is_deserted(&self) -> bool {
        !self.state.members.iter().any(Member::is_present_person)
    }

    fn is_yet_to_begin(&self) -> bool {
        self.state.has_roster && self.core.play().is_some_and(|play| !play.clock().has_run())
    }
}
