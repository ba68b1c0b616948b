//! For someone who has lost their cookie or changed phones.

use shindig_core::{ErrorCode, Rejection, Seat};

use super::member::Member;
use super::members::UNKNOWN;
use super::{OutsideReason, Party, Role};
use crate::{MemberId, PartyCode, SeatTransfer};

const CANNOT: Rejection = PartyCode::CannotGiveBack
    .fixed("A place can only pass from someone who has dropped to another person.");
const REPLACED: Rejection =
    ErrorCode::Replaced.fixed("The host gave your place to another device.");

impl Party {
    /// `to` takes over the name, character, points, seat and powers of `from`, and may open their
    /// last match.
    pub(super) fn give_back(&mut self, from: MemberId, to: MemberId) -> Result<(), Rejection> {
        let members = &mut self.state.members;
        let old = members.get(from)?.clone();
        let locked_out = members.outside.get(to).filter(|one| one.why == OutsideReason::LockedOut);
        let new = members.get(to).ok().or(locked_out.map(|one| &one.member)).ok_or(UNKNOWN)?;
        if old.is_here() || !new.is_person() || from == to {
            return Err(CANNOT);
        }
        let allows_return = self.core.play().is_some_and(|play| play.info().allows_return);
        self.state.seating.transfer(from, new, allows_return)?;

        if let Some(visitor) = members.outside.take(to) {
            members.insert(Member { away_since: old.away_since, ..visitor });
        }
        self.remove(from, REPLACED);
        let new = self.state.members.get_mut(to)?;
        new.name = old.name;
        new.totals.add(old.totals);
        if old.role == Role::Player {
            new.role = Role::Player;
        }
        new.character = old.character;
        new.choice = old.choice;
        if let (Some(last), Some(player)) = (&self.state.last, &new.player) {
            let seats = Seat::all(last.seats.len());
            let theirs = seats.filter(|seat| last.seats[seat.index()].member == from);
            let transfer =
                |seat| SeatTransfer { match_id: last.id.clone(), seat, player: player.clone() };
            theirs.map(transfer).for_each(|transfer| self.core.transfer_seat(transfer));
        }
        self.state.members.settle_character(to);

        let state = &mut self.state;
        let hosts = [&mut state.host, &mut state.absent_host].into_iter().flatten();
        let seats = state.last.iter_mut().flat_map(|last| &mut last.seats);
        let mentions = hosts.chain(seats.map(|seat| &mut seat.member));
        mentions.filter(|id| **id == from).for_each(|id| *id = to);
        Ok(())
    }
}
