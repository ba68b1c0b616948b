//! Which of an account's sessions controls its seat, so that signing out stops that one alone.

use shindig_core::{ErrorCode, Millis, Rejection, Seat};

use super::{Duel, SecretHash};
use crate::{PlayerId, Room};

const SIGNED_OUT: Rejection = ErrorCode::SignedOut.fixed("You have signed out.");

impl Duel {
    /// Says which session an account's next connection comes from. Call it before [`Room::admit`].
    pub fn note_dial(&mut self, account: &PlayerId, session: SecretHash) {
        if let Some(seat) = self.seat_for(account) {
            self.state.holders[seat.index()].dialling = Some(session);
        }
    }

    /// Whether a seat's connection comes from this session.
    pub fn is_played_from(&self, session: &SecretHash) -> bool {
        self.seat_played_from(session).is_some()
    }

    /// Closes the connection of a session that has ended. That is a drop, and the seat is kept.
    pub fn sign_out(&mut self, now: Millis, session: &SecretHash) {
        self.advance(now);
        if let Some(seat) = self.seat_played_from(session) {
            self.outbox.removed.push((self.state.holders[seat.index()].member, SIGNED_OUT));
            self.set_connected(now, seat, false);
        }
    }

    fn seat_played_from(&self, session: &SecretHash) -> Option<Seat> {
        self.find_seat(|holder| holder.connected && holder.session.as_ref() == Some(session))
    }
}
