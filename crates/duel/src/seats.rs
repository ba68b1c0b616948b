//! Who holds the two seats, and how they come and go.

use shindig_core::{End, ErrorCode, Millis, Presence, Rejection, Rng, Seat};
use shindig_lobby::{MemberId, PlayerId, Room, RoomKind};

use crate::state::Holder;
use crate::{Account, Departure, Duel, DuelCode, REVOKED, Secret, SecretHash};

pub(crate) const NOT_A_MEMBER: Rejection =
    ErrorCode::NotAMember.fixed("This duel is private. You need an invitation to it.");

const FULL: Rejection =
    DuelCode::DuelFull.fixed("Both seats of this duel are taken, and nobody may watch.");

impl Duel {
    /// The refusal of an invitation that no duel has.
    pub const UNKNOWN_INVITATION: Rejection = DuelCode::UnknownInvitation
        .fixed("No open duel has that invitation. Check it, or ask for a new one.");

    /// The refusal of a second seat.
    pub const ALREADY_SEATED: Rejection =
        DuelCode::AlreadySeated.fixed("You already have a seat in a duel. Leave it first.");

    /// Answers a request for a new room from someone who has a seat in this one.
    ///
    /// # Errors
    /// [`Self::ALREADY_SEATED`], unless it is a retry of the request that made this room.
    pub fn reopen(&self, account: &PlayerId, request_id: &str) -> Result<(), Rejection> {
        let (opener, first_request) = &self.state.opened_by;
        if (opener, &**first_request) == (account, request_id) {
            Ok(())
        } else {
            Err(Self::ALREADY_SEATED)
        }
    }

    /// Gives the free seat to the bearer of the invitation, who must have none in another room.
    /// A retry changes nothing.
    ///
    /// # Errors
    /// [`Self::UNKNOWN_INVITATION`] or `DUEL_FULL`.
    pub fn accept(
        &mut self,
        now: Millis,
        account: &Account,
        invitation: &SecretHash,
    ) -> Result<(), Rejection> {
        self.advance(now);
        if self.core.is_closed() || self.state.invitation.as_ref() != Some(invitation) {
            return Err(Self::UNKNOWN_INVITATION);
        }
        if self.knows(&account.id) {
            return Ok(());
        }
        if self.is_full() {
            return Err(FULL);
        }
        self.change(now, |duel| {
            // What the last two played is no business of a newcomer.
            duel.state.results.clear();
            duel.state.departed = None;
            duel.state.departure = None;
            duel.invitation = None;
            duel.seat(now, account);
            Ok(())
        })
    }

    /// The accounts that hold seats.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.state.holders.iter().map(|holder| &holder.account)
    }

    /// Puts out an account that the operator has revoked, and aborts its round.
    pub fn revoke(&mut self, now: Millis, account: &PlayerId) {
        // It is refused if they have no seat here.
        let _ = self.change(now, |duel| {
            let seat = duel.seat_for(account).ok_or(NOT_A_MEMBER)?;
            duel.vacate(now, seat, REVOKED);
            Ok(())
        });
    }

    pub(crate) fn leave(&mut self, now: Millis, seat: Seat) {
        // It is refused if no round is running.
        let _ = self.core.presence(now, seat, Presence::Leave);
        self.vacate(now, seat, ErrorCode::Left.fixed("You have left the duel."));
    }

    pub(crate) fn invite(&mut self) {
        let invitation = Secret::invitation(&mut Rng::new(self.core.services().seed()));
        self.state.invitation = Some(invitation.hash());
        self.invitation = Some(invitation);
    }

    pub(crate) fn refusal_of_a_stranger(&self) -> Rejection {
        if self.is_full() { FULL } else { NOT_A_MEMBER }
    }

    pub(crate) fn seat(&mut self, now: Millis, account: &Account) {
        self.state.holders.push(Holder {
            member: MemberId(self.state.members_ever),
            account: account.clone(),
            ready: false,
            session: None,
            dialling: None,
        });
        self.state.members_ever += 1;
        self.core.keep_open(now);
    }

    /// The invitation changes, so that whoever has gone cannot come back uninvited.
    fn vacate(&mut self, now: Millis, seat: Seat, why: Rejection) {
        // It is refused if the round is over, so that it has only one ending.
        let _ = self.core.end_match(now, End::Aborted);
        let Holder { member, account, .. } = self.state.holders.remove(seat.index());
        let label = account.label.clone();
        self.state.departure = Some(Departure { label, revoked: why == REVOKED });
        self.core.dismiss(member, why);
        self.state.holders.iter_mut().for_each(|holder| holder.ready = false);
        self.state.departed = Some(account);
        self.invite();
    }
}
