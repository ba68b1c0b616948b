//! What a match is told when its players drop, return and leave.
//!
//! A game hears of a drop only while its clock runs, and one without frames only after a short
//! grace. Until then the player has missed nothing.

use shindig_core::{Millis, Presence, Seat};

use super::Party;
use super::member::Member;
use crate::Attendance;

impl Party {
    /// Brings the running match in line with the membership, and returns when to do so again.
    pub(super) fn update_match(&mut self, now: Millis) -> Option<Millis> {
        let pause_at = self.update_pause(now);
        let mut seats_at = self.update_seats(now);
        // After those who have left, whose places they may need.
        if self.state.seating.recovering_until.is_none() && self.seat_latecomers(now) {
            seats_at = self.update_seats(now);
        }
        Millis::earliest([pause_at, seats_at])
    }

    fn update_seats(&mut self, now: Millis) -> Option<Millis> {
        let seats = self.state.seating.seats();
        seats.clone().for_each(|seat| self.review_seat(now, seat));
        let remedy_at = self.update_too_few(now);
        self.set_clock(now);

        // Returns come first, so that no round closes between one player's and another's drop.
        let (present, missing): (Vec<_>, _) =
            seats.clone().partition(|&it| self.is_played(now, it));
        present.into_iter().chain(missing).for_each(|seat| self.report_seat(now, seat));
        let seat_at = Millis::earliest(seats.map(|seat| self.next_change(now, seat)));
        Millis::earliest([remedy_at, seat_at])
    }

    /// Whether a person or a bot is playing a seat, as far as the game need know.
    pub(super) fn is_played(&self, now: Millis, seat: Seat) -> bool {
        let place = &self.state.seating.places[seat.index()];
        let is_within_grace = |since| place.away_since.is_none() && now < since + self.grace();
        let owner = place.owner(&self.state.members);
        place.stand_in || owner.is_some_and(|one| one.away_since.is_none_or(is_within_grace))
    }

    /// A game with frames cannot wait: its other players would see a statue.
    pub(super) fn grace(&self) -> Millis {
        let has_frames = self.core.play().is_some_and(|play| play.info().frame.is_some());
        if has_frames { Millis::ZERO } else { self.limits().drop_grace }
    }

    /// The match time until which a dropped player's seat is held. The grace is part of the hold.
    fn held_until(&self, seat: Seat) -> Option<Millis> {
        let since = self.state.seating.places[seat.index()].away_since?;
        Some(since + (self.limits().seat_hold - self.grace()))
    }

    /// Notes that a seat's owner has come back, or has been away for too long.
    fn review_seat(&mut self, now: Millis, seat: Seat) {
        let Some(play) = self.core.play() else { return };
        let is_overdue = self.held_until(seat).is_some_and(|at| at <= play.clock().read(now));
        let place = &mut self.state.seating.places[seat.index()];
        if place.owner(&self.state.members).is_some_and(Member::is_here) {
            place.participant.attendance = Attendance::Stayed;
            place.away_since = None;
            place.stand_in = false;
            place.has_let_go = false;
            return;
        }
        place.given_up |= is_overdue && !place.stand_in;
        if (place.given_up || place.stand_in) && place.participant.attendance == Attendance::Stayed
        {
            place.participant.attendance = Attendance::Left;
        }
    }

    /// Tells the game what has changed about a seat, and starts or stops its bot.
    fn report_seat(&mut self, now: Millis, seat: Seat) {
        let is_played = self.is_played(now, seat);
        let Some(play) = self.core.play() else { return };
        let place = &mut self.state.seating.places[seat.index()];
        let owner = place.owner(&self.state.members);
        let is_running = play.clock().paused_at.is_none();
        if is_running && !is_played {
            place.away_since.get_or_insert(play.clock().read(now));
        }

        let change = match (is_played, play.players().is_connected(seat)) {
            (true, false) => Some(Presence::Reconnect),
            (false, _) if place.given_up => Some(Presence::Leave),
            (false, true) if is_running => Some(Presence::Disconnect),
            _ => None,
        };
        if let Some(change) = change.filter(|_| !play.players().has_left(seat)) {
            // It is refused only if an earlier change has just ended the match.
            let _ = self.core.presence(now, seat, change);
        }

        // A game that has not heard of a drop would go on with whatever the player was holding.
        let Some(play) = self.core.play() else { return };
        let is_unreported = play.players().is_connected(seat) && !place.stand_in;
        let must_let_go = is_unreported && owner.is_some_and(|one| !one.is_here());
        if let Some(heading) = play.info().idle_heading.filter(|_| must_let_go && !place.has_let_go)
        {
            place.has_let_go = true;
            let _ = self.core.input(now, seat, heading);
        }

        let needs_bot = place.stand_in || owner.is_some_and(Member::is_bot);
        if std::mem::replace(&mut place.bot_is_playing, needs_bot) != needs_bot {
            self.core.set_bot(now, seat, needs_bot);
        }
    }

    /// When the grace or the hold of a seat's owner runs out, in room time.
    fn next_change(&self, now: Millis, seat: Seat) -> Option<Millis> {
        let owner = self.state.seating.places[seat.index()].owner(&self.state.members)?;
        let grace_ends_at = owner.away_since? + self.grace();
        let clock = self.core.play()?.clock();
        let hold_ends_at = self.held_until(seat).and_then(|at| clock.when(at));
        Millis::earliest([Some(grace_ends_at), hold_ends_at].map(|at| at.filter(|&at| now < at)))
    }
}
