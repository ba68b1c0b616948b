//! Who watches the match, and how a watcher comes to play in it.

use shindig_core::{Millis, Presence, Rejection, To, Viewer};

use super::Party;
use super::seating::Place;
use crate::{MemberId, PartyCode};

impl Party {
    pub(super) fn name_spectator(&mut self, id: MemberId) -> Result<(), Rejection> {
        let member = self.state.members.get(id)?;
        let seating = &mut self.state.seating;
        let watcher = member.player.clone().filter(|_| seating.viewer(member) == Viewer::Audience);
        let refusal = PartyCode::NotWatching.fixed("Only a watcher can be made a spectator.");
        seating.spectators.push(watcher.ok_or(refusal)?);
        self.announce(format!("{} can now see every secret of this match.", member.name));
        Ok(())
    }

    /// Draws the views of those who are connected, and no others.
    pub(super) fn watch_match(&mut self, now: Millis) {
        let here = self.state.members.iter().filter(|member| member.is_here());
        let viewers = here.fold(To::NOBODY, |all, one| all | self.state.seating.viewer(one).into());
        self.core.watch(now, viewers);
    }

    /// Seats each connected player who has no seat, if the game will have them. Returns whether
    /// it would have any.
    pub(super) fn seat_latecomers(&mut self, now: Millis) -> bool {
        let Some(game) = self.core.play().map(|play| play.info().id) else { return false };
        let seating = &mut self.state.seating;
        let mut has_seated = false;
        let has_bot =
            self.core.services().edition(game).is_ok_and(|one| one.game.listing().has_bot);
        for member in self.state.members.players().filter(|one| one.is_here()) {
            if seating.viewer(member) != Viewer::Audience || member.is_bot() && !has_bot {
                continue;
            }
            if let Some(seat) = seating.own_seat(member.id) {
                // Nobody gets a second seat. Their own is free unless the game has closed it.
                let has_left = self.core.play().is_some_and(|play| play.players().has_left(seat));
                let is_theirs_again =
                    !has_left || self.core.presence(now, seat, Presence::Reconnect).is_ok();
                seating.places[seat.index()].given_up = !is_theirs_again;
            } else if self.core.add_player(now, &member.name).is_ok() {
                seating.places.push(Place::of(member));
            }
            has_seated |= seating.seat_of(member.id).is_some();
        }
        has_seated
    }
}
