//! Why a match stands still, and who may set it going again.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use super::flow::Phase;
use super::member::Member;
use super::{Party, Role, Waiting};
use crate::MemberId;

/// Why match time has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PauseReason {
    /// The server restarted, and the players are not all back.
    Recovering,
    /// The match has a roster, and not everyone on it has arrived.
    Gathering,
    /// No person is connected.
    Deserted,
    /// The host said so.
    Host,
    /// Too few players are connected.
    TooFew,
}

/// What is behind a pause.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pause {
    pub paused_by_host: bool,
    /// Who called the host's pause. The first release did not store it.
    #[serde(default)]
    owner: Option<MemberId>,
    /// The owner has left, or has been away for as long as a host may be.
    #[serde(skip)]
    is_abandoned: bool,
    /// Someone has connected since the server started.
    #[serde(skip)]
    has_had_company: bool,
    /// Whom it waits for, while too few are connected.
    #[serde(skip)]
    pub waiting: Option<Waiting>,
}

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
            member.role == Role::Player || !members.players().any(Member::is_present_person);
        let is_in_charge = self.state.host == Some(id) || pause.owner == Some(id);
        let is_paused = self.state.phase == Phase::Playing && pause.paused_by_host;
        is_paused && member.is_person() && (is_in_charge || pause.is_abandoned && has_a_say)
    }

    pub(super) fn pause_reason(&self) -> Option<PauseReason> {
        let seating = &self.state.seating;
        let reasons = [
            (seating.recovering_until.is_some() && self.is_unbegun(), PauseReason::Gathering),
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
    pub(super) fn tend_pause(&mut self, now: Millis) -> Option<Millis> {
        Millis::earliest([self.tend_recovery(now), self.watch_owner(now)])
    }

    /// Stops the match's clock if there is a reason to, and otherwise lets it run.
    pub(super) fn set_clock(&mut self, now: Millis) {
        let is_paused = self.pause_reason().is_some();
        if let Some(play) = &mut self.play {
            play.set_paused(now, is_paused);
        }
    }

    /// Returns when the wait for the players will be given up.
    fn tend_recovery(&mut self, now: Millis) -> Option<Millis> {
        let mut until = self.state.seating.recovering_until?;
        self.play.as_mut()?.set_paused(now, true);
        let is_deserted = self.is_deserted();
        let is_unbegun = self.is_unbegun();
        let seating = &mut self.state.seating;
        // The wait runs from the first return, since until then the server may be out of reach.
        let is_put_off = !is_unbegun && !seating.pause.has_had_company;
        if is_put_off {
            until = now + self.services.limits.recovery_wait;
        }
        seating.pause.has_had_company |= !is_deserted;
        let goes_on = now < until && seating.awaits_anyone(&self.state.members);
        seating.recovering_until = goes_on.then_some(until);
        seating.recovering_until.filter(|_| !(is_put_off && is_deserted))
    }

    /// Returns when the host's pause will be abandoned, if its owner stays away.
    fn watch_owner(&mut self, now: Millis) -> Option<Millis> {
        let pause = &mut self.state.seating.pause;
        let owner = pause.owner.or(self.state.host).and_then(|id| self.state.members.get(id).ok());
        let gone_at = match owner {
            Some(owner) => owner.away_since.map(|since| since + self.services.limits.host_wait),
            None => Some(now),
        };
        pause.is_abandoned = gone_at.is_some_and(|at| at <= now);
        gone_at.filter(|&at| pause.paused_by_host && now < at)
    }

    fn is_deserted(&self) -> bool {
        !self.state.members.iter().any(Member::is_present_person)
    }

    fn is_unbegun(&self) -> bool {
        self.state.has_roster && self.play.as_ref().is_some_and(|play| !play.clock().has_run())
    }
}
