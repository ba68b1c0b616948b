//! Which of an account's sessions controls its seat, so that signing out stops that one alone.

use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_lobby::{PlayerId, RoomKind};

use crate::state::Holder;
use crate::{Duel, SecretHash};

const SIGNED_OUT: Rejection = ErrorCode::SignedOut.fixed("You have signed out.");

impl Duel {
    /// Says which session an account's next connection comes from. Call it before
    /// [`Room::admit`](shindig_lobby::Room::admit).
    pub fn note_dial(&mut self, account: &PlayerId, session: SecretHash) {
        if let Some(seat) = self.seat_for(account) {
            self.state.holders[seat.index()].dialling = Some(session);
        }
    }

    /// Closes the connection of a session that has ended. That is a drop, and the seat is kept.
    pub fn sign_out(&mut self, now: Millis, session: &SecretHash) {
        // It is refused if the session is not playing here.
        let _ = self.change(now, |duel| {
            let is_theirs = |holder: &&Holder| {
                duel.core.is_connected(holder.member) && holder.session.as_ref() == Some(session)
            };
            let member = duel.state.holders.iter().find(is_theirs).ok_or(SIGNED_OUT)?.member;
            duel.core.dismiss(member, SIGNED_OUT);
            duel.on_connection(now, member, false);
            Ok(())
        });
    }
}
