//! Players who come and go.

use super::Match;
use crate::journal::Act;
use crate::players::Part;
use crate::{ErrorCode, Game, LateJoin, Millis, Presence, Rejection, Seat};

const FULL: Rejection = ErrorCode::MatchFull.fixed("Every seat in this match is taken.");

impl<G: Game> Match<G> {
    /// Notes that a player dropped, came back or left.
    ///
    /// # Errors
    /// If the seat does not exist, the change is no change, or one who left cannot return.
    pub fn presence(&mut self, at: Millis, seat: Seat, change: Presence) -> Result<(), Rejection> {
        self.advance_unless_over(at)?;
        let is_return = change == Presence::Reconnect && self.players().has_left(seat);
        if is_return && G::INFO.allows_return {
            self.check_has_room()?;
            self.state.players.readmit(seat);
        } else {
            self.state.players.change(seat, change)?;
        }
        self.call(|game, cx| game.presence(seat, change, cx));
        self.record(&Act::Presence(seat, change), None);
        Ok(())
    }

    /// Seats a latecomer, on the smallest team and in the first role if the game has those.
    ///
    /// # Errors
    /// `SPECTATE_ONLY` or `MATCH_FULL`.
    pub fn join(&mut self, at: Millis, name: &str) -> Result<Seat, Rejection> {
        self.advance_unless_over(at)?;
        if G::INFO.join_in_progress_policy == LateJoin::SpectateOnly {
            return Err(ErrorCode::SpectateOnly.because("This game cannot be joined once begun."));
        }
        self.check_has_room()?;
        if self.players().count() >= Seat::LIMIT.into() {
            return Err(FULL);
        }
        let seat = self.state.players.add(name.into(), Part::default(), &G::INFO);
        self.call(|game, cx| game.presence(seat, Presence::Join, cx));
        self.record(&Act::Join(name.into()), None);
        Ok(seat)
    }

    fn check_has_room(&self) -> Result<(), Rejection> {
        let has_room = self.players().remaining().count() < G::INFO.max_players.into();
        if has_room { Ok(()) } else { Err(FULL) }
    }
}
