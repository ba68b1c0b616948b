//! A match with too few players waits for them, and then has bots stand in or ends.

use shindig_core::{End, Millis, Rejection, Seat};

use super::{Party, PauseReason, Remedy, Role, Waiting};
use crate::{MemberId, PartyCode};

impl Party {
    /// Starts, ends or gives up the wait for more players, and returns when it will be given up.
    pub(super) fn update_too_few(&mut self, now: Millis) -> Option<Millis> {
        let earlier = self.state.seating.pause.waiting.take();
        let play = self.core.play().filter(|play| !play.is_over())?;
        let needed = if play.info().ends_when_too_few { play.info().min_players.into() } else { 0 };
        let (played, mut missing): (Vec<_>, Vec<_>) =
            play.players().remaining().partition(|&seat| self.is_played(now, seat));
        let mut shortfall = usize::saturating_sub(needed, played.len());
        if shortfall == 0 {
            return None;
        }

        // Those who have left are not worth waiting for, and the last to drop is missed the most.
        let places = &self.state.seating.places;
        missing.sort_by_key(|seat| {
            let place = &places[seat.index()];
            (place.given_up, place.away_since.is_none(), place.away_since)
        });
        let has_stand_ins = self.has_stand_ins();
        while let Some(seat) = missing.pop_if(|it| self.state.seating.places[it.index()].given_up) {
            if has_stand_ins && shortfall > 0 {
                self.seat_stand_in(seat);
                shortfall -= 1;
            }
        }
        if shortfall > missing.len() {
            self.end_for_too_few(now);
            return None;
        }
        // In any other pause nobody is being kept waiting, so the count starts afresh after it.
        if shortfall == 0 || self.pause_reason().is_some() {
            return None;
        }

        let limits = self.limits();
        let (then, wait) = match has_stand_ins {
            true => (Remedy::StandIn, limits.too_few_wait),
            false => (Remedy::End, limits.seat_hold - self.grace()),
        };
        let until = earlier.map_or(now + wait, |waiting| waiting.until);
        if now < until {
            missing.sort();
            self.state.seating.pause.waiting = Some(Waiting { seats: missing, until, then });
            return Some(until);
        }
        match then {
            Remedy::StandIn => {
                missing.into_iter().rev().take(shortfall).for_each(|it| self.seat_stand_in(it));
            }
            Remedy::End => self.end_for_too_few(now),
        }
        None
    }

    /// Whether the match is waiting for `absentee`, and keeping `sender` from playing.
    pub(super) fn may_ask_for_stand_in(&self, sender: MemberId, absentee: MemberId) -> bool {
        let is_player = self.state.members.get(sender).is_ok_and(|one| one.role == Role::Player);
        let is_waiting = self.pause_reason() == Some(PauseReason::TooFew);
        is_player && is_waiting && self.state.seating.seat_of(absentee).is_some()
    }

    pub(super) fn stand_in(&mut self, id: MemberId) -> Result<(), Rejection> {
        const FORBIDDEN: Rejection =
            PartyCode::NoStandIns.fixed("A bot cannot stand in during this game.");
        const NOT_DROPPED: Rejection =
            PartyCode::NotDropped.fixed("A bot can only stand in for a dropped player.");
        if !self.has_stand_ins() {
            return Err(FORBIDDEN);
        }
        let is_away = !self.state.members.get(id)?.is_here();
        let seat = self.state.seating.seat_of(id).filter(|_| is_away).ok_or(NOT_DROPPED)?;
        self.seat_stand_in(seat);
        Ok(())
    }

    fn has_stand_ins(&self) -> bool {
        let listing = self.edition().map(|edition| edition.game.listing());
        listing.is_ok_and(|listing| listing.has_bot && listing.info.allows_stand_ins)
    }

    fn seat_stand_in(&mut self, seat: Seat) {
        let place = &mut self.state.seating.places[seat.index()];
        place.participant.had_stand_in = true;
        if !std::mem::replace(&mut place.stand_in, true) {
            let news = format!("A bot is playing for {}.", place.participant.name);
            self.announce(news);
        }
    }

    fn end_for_too_few(&mut self, now: Millis) {
        if self.core.end_match(now, End::Early).is_ok() {
            self.announce("Too few players were left, so the match ended early.");
        }
    }
}
