//! Who holds the two seats, and how they come and go.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Presence, Rejection, Rng, Seat};

use super::{Account, Departure, Duel, DuelCode, REVOKED, Secret, SecretHash, State};
use crate::timing::Activity;
use crate::{MemberId, PlayerId, Room, RoomCode, Services};

pub(super) const NOT_A_MEMBER: Rejection =
    ErrorCode::NotAMember.fixed("This duel is private. You need an invitation to it.");

const FULL: Rejection =
    DuelCode::DuelFull.fixed("Both seats of this duel are taken, and nobody may watch.");

#[derive(Serialize, Deserialize)]
pub(super) struct Holder {
    pub member: MemberId,
    pub account: Account,
    /// A restored room has nobody connected, and so nobody ready.
    #[serde(skip)]
    pub connected: bool,
    #[serde(skip)]
    pub ready: bool,
    /// The session whose connection was last admitted.
    #[serde(skip)]
    pub session: Option<SecretHash>,
    /// The session that last dialled. A tab that has been replaced dials too, and is refused.
    #[serde(skip)]
    pub dialling: Option<SecretHash>,
}

impl Duel {
    /// The refusal of an invitation that no duel has.
    pub const UNKNOWN_INVITATION: Rejection = DuelCode::UnknownInvitation
        .fixed("No open duel has that invitation. Check it, or ask for a new one.");

    /// The refusal of a second seat.
    pub const ALREADY_SEATED: Rejection =
        DuelCode::AlreadySeated.fixed("You already have a seat in a duel. Leave it first.");

    /// A room at room time zero for rounds of `game`, with `opener` in its first seat.
    pub fn new(
        code: RoomCode,
        services: Arc<Services>,
        game: &str,
        opener: &Account,
        request_id: &str,
    ) -> Self {
        let state = State {
            code,
            game: game.into(),
            opened_by: (opener.id.clone(), request_id.into()),
            holders: Vec::new(),
            members_ever: 0,
            invitation: None,
            playing: None,
            results: Vec::new(),
            departed: None,
            departure: None,
            activity: Activity::default(),
        };
        let mut duel = Self::assemble(state, services);
        duel.invite();
        duel.seat(Millis::ZERO, opener);
        duel
    }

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

    /// Whether this is the room that an invitation is for.
    pub fn has_invitation(&self, invitation: &SecretHash) -> bool {
        self.state.invitation.as_ref() == Some(invitation)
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
        if !self.has_invitation(invitation) {
            return Err(Self::UNKNOWN_INVITATION);
        }
        if self.knows(&account.id) {
            return Ok(());
        }
        if self.is_full() {
            return Err(FULL);
        }
        // What the last two played is no business of a newcomer.
        self.play = None;
        self.invitation = None;
        self.state.departed = None;
        self.state.departure = None;
        self.state.results.clear();
        self.seat(now, account);
        Ok(())
    }

    /// The accounts that hold seats.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.state.holders.iter().map(|holder| &holder.account)
    }

    /// Puts out an account that the operator has revoked, and aborts its round.
    pub fn revoke(&mut self, now: Millis, account: &PlayerId) {
        self.advance(now);
        if let Some(seat) = self.seat_for(account) {
            self.abort_round(now);
            self.vacate(seat, REVOKED);
            self.upkeep(now);
        }
    }

    pub(super) fn leave(&mut self, now: Millis, seat: Seat) {
        self.tell_the_round(now, seat, Presence::Leave);
        // For a game that would play on alone.
        self.abort_round(now);
        self.vacate(seat, ErrorCode::Left.fixed("You have left the duel."));
    }

    /// Replacing a live connection changes nothing here, so it costs no pause.
    pub(super) fn set_connected(&mut self, now: Millis, seat: Seat, connected: bool) {
        let holder = &mut self.state.holders[seat.index()];
        if std::mem::replace(&mut holder.connected, connected) != connected {
            holder.ready = false;
            let change = if connected { Presence::Reconnect } else { Presence::Disconnect };
            self.tell_the_round(now, seat, change);
            self.upkeep(now);
        }
    }

    pub(super) fn invite(&mut self) {
        let invitation = Secret::invitation(&mut Rng::new(self.services.seed()));
        self.state.invitation = Some(invitation.hash());
        self.invitation = Some(invitation);
    }

    pub(super) fn is_full(&self) -> bool {
        self.state.holders.len() == 2
    }

    pub(super) fn refusal_of_a_stranger(&self) -> Rejection {
        if self.is_full() { FULL } else { NOT_A_MEMBER }
    }

    pub(super) fn seat_for(&self, account: &PlayerId) -> Option<Seat> {
        self.find_seat(|holder| holder.account.id == *account)
    }

    pub(super) fn find_seat(&self, is_wanted: impl Fn(&Holder) -> bool) -> Option<Seat> {
        self.state.holders.iter().position(is_wanted).map(|index| Seat(index as u8))
    }

    fn seat(&mut self, now: Millis, account: &Account) {
        self.state.holders.push(Holder {
            member: MemberId(self.state.members_ever),
            account: account.clone(),
            connected: false,
            ready: false,
            session: None,
            dialling: None,
        });
        self.state.members_ever += 1;
        self.state.activity.restart(now);
        self.upkeep(now);
    }

    /// The invitation changes, so that whoever has gone cannot come back uninvited.
    fn vacate(&mut self, seat: Seat, why: Rejection) {
        let Holder { member, account, .. } = self.state.holders.remove(seat.index());
        let label = account.label.clone();
        self.state.departure = Some(Departure { label, revoked: why == REVOKED });
        self.outbox.removed.push((member, why));
        self.state.holders.iter_mut().for_each(|holder| holder.ready = false);
        self.state.departed = Some(account);
        self.play = None;
        self.invite();
    }
}
