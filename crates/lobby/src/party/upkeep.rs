//! Everything that follows from the state of a party and the time, worked out afresh after each
//! change. There are no timers to cancel, so none can be stale.

use shindig_core::{End, ErrorCode, Millis};

use super::flow::Phase;
use super::member::Member;
use super::{Party, Role};

impl Party {
    pub(super) fn upkeep(&mut self, now: Millis) {
        self.forget_screens();
        if !self.heeds_knocks() {
            self.state.members.outside.forget_the_locked_out();
        }
        let gone_at = self.state.members.note_the_long_gone(now, self.services.limits.seat_hold);
        let succession_at = if self.state.has_roster { None } else { self.keep_a_host(now) };
        if self.wait_is_over(now) {
            self.next_phase(now);
        }
        // Before the match is told of anyone, or the events that follow would have no listeners.
        self.watch_match(now);
        let is_playing = self.state.phase == Phase::Playing;
        let match_at = if is_playing { self.tend_match(now) } else { None };
        let close_at = self.closing_time(now);
        if close_at <= now {
            self.outbox.closed = Some(ErrorCode::RoomClosed.fixed("This room has closed."));
            // Refused if no match is running.
            let _ = self.end_match(now, End::Aborted);
        }
        // Again, for the seats that have just been taken or given up.
        self.watch_match(now);
        if self.match_has_just_ended() {
            self.finish_match(now);
        }
        let deadlines =
            [gone_at, succession_at, match_at, self.state.phase.ends_at(), Some(close_at)];
        self.next_upkeep.0 = Millis::earliest(deadlines).filter(|_| self.outbox.closed.is_none());
        self.outbox.room_changed = true;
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

    fn closing_time(&mut self, now: Millis) -> Millis {
        let state = &mut self.state;
        let limits = &self.services.limits;
        if state.has_roster && state.phase == Phase::Waiting {
            return now;
        }
        let is_empty = !state.members.iter().any(|member| member.is_here() && !member.is_bot());
        let is_used = state.members.has_anyone_joined();
        let wait = if is_used { limits.empty_wait } else { limits.unused_wait };
        state.activity.closing_time(now, is_empty.then_some(wait), limits)
    }
}
