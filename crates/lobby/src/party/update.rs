//! Everything that follows from the state of a party and the time, worked out afresh after each
//! change. There are no timers to cancel, so none can be stale.

use shindig_core::{ErrorCode, Millis};

use super::member::Member;
use super::phase::Phase;
use super::{Party, Role};

impl Party {
    pub(super) fn update_all(&mut self, now: Millis) -> Option<Millis> {
        self.forget_screens();
        if !self.lists_the_locked_out() {
            self.state.members.outside.forget_the_locked_out();
        }
        let seat_hold = self.limits().seat_hold;
        let gone_at = self.state.members.note_the_long_gone(now, seat_hold);
        let succession_at = if self.state.has_roster { None } else { self.keep_a_host(now) };
        if self.wait_is_over(now) {
            self.next_phase(now);
        }
        // Before the match is told of anyone, or the events that follow would have no listeners.
        self.watch_match(now);
        let is_playing = self.state.phase == Phase::Playing;
        let match_at = if is_playing { self.update_match(now) } else { None };
        if self.state.has_roster && self.state.phase == Phase::Waiting {
            self.core.close(now);
        }
        // Again, for the seats that have just been taken or given up.
        self.watch_match(now);
        Millis::earliest([gone_at, succession_at, match_at, self.state.phase.ends_at()])
    }

    /// A screen has nothing to come back to.
    fn forget_screens(&mut self) {
        let is_gone = |member: &&Member| member.role == Role::Screen && !member.is_here();
        while let Some(gone) = self.state.members.iter().find(is_gone) {
            self.remove(gone.id, ErrorCode::Left.fixed("The screen was closed."));
        }
    }

    fn wait_is_over(&self, now: Millis) -> bool {
        let everyone_is_ready = || {
            let lineup = self.edition().and_then(|edition| self.lineup(edition));
            let mut readers =
                lineup.iter().flatten().filter(|one| one.is_present_person()).peekable();
            readers.peek().is_some() && readers.all(|reader| reader.ready)
        };
        self.state.phase.ends_at().is_some_and(|at| at <= now)
            || (matches!(self.state.phase, Phase::Instructions { .. }) && everyone_is_ready())
    }
}
