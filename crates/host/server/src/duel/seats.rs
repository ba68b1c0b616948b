//! Finding an account's room, and giving it one. The rooms themselves are the only record of who
//! sits where, so there is no claim to go stale and no room without a holder.

use shindig_core::Rejection;
use shindig_lobby::duel::{Account, Duel, SecretHash};
use shindig_lobby::{PlayerId, Room, RoomCode};
use tokio::sync::{Mutex, MutexGuard};

use super::Desk;
use crate::address::Address;

/// Lets each account take one seat at a time. Accounts share the locks, to keep them few.
#[derive(Default)]
pub(super) struct Turns([Mutex<()>; 32]);

impl Turns {
    async fn take(&self, account: &PlayerId) -> MutexGuard<'_, ()> {
        let sum: usize = account.as_str().bytes().map(usize::from).sum();
        self.0[sum % self.0.len()].lock().await
    }
}

impl Desk {
    pub(super) async fn room_of(&self, account: &PlayerId) -> Result<Option<RoomCode>, Rejection> {
        let account = account.clone();
        self.find(move |duel| duel.knows(&account)).await
    }

    /// Opens a room, or gives the one that this request has opened already.
    pub(super) async fn open(
        &self,
        account: Account,
        request_id: String,
    ) -> Result<RoomCode, Rejection> {
        let _turn = self.turns.take(&account.id).await;
        let server = &self.server;
        if let Some(code) = self.room_of(&account.id).await? {
            let retry = move |duel: &mut Duel, _| duel.reopen(&account.id, &request_id);
            return server.with_room(code, retry).await?.map(|()| code);
        }
        let services = server.services();
        let game = &self.config.game;
        let build = |code| Ok(Duel::new(code, services.clone(), game, &account, &request_id));
        let code = server.open_room(Address::SERVER, super::draw_code, build).await?;
        self.visited.notify_one();
        Ok(code)
    }

    /// Takes the seat that an invitation is for.
    pub(super) async fn join(
        &self,
        account: Account,
        invitation: SecretHash,
    ) -> Result<RoomCode, Rejection> {
        let _turn = self.turns.take(&account.id).await;
        let wanted = invitation.clone();
        let code = self.find(move |duel| duel.has_invitation(&wanted)).await?;
        let code = code.ok_or(Duel::UNKNOWN_INVITATION)?;
        if self.room_of(&account.id).await?.is_some_and(|own| own != code) {
            return Err(Duel::ALREADY_SEATED);
        }
        let accept = move |duel: &mut Duel, now| duel.accept(now, &account, &invitation);
        self.server.with_room(code, accept).await?.map(|()| code)
    }

    /// Closes any socket that a session has open.
    pub(super) async fn hang_up(&self, session: SecretHash) -> Result<(), Rejection> {
        let wanted = session.clone();
        if let Some(code) = self.find(move |duel| duel.is_played_from(&wanted)).await? {
            let sign_out = move |duel: &mut Duel, now| duel.sign_out(now, &session);
            // A room that has just closed needs nothing.
            let _ = self.server.with_room(code, sign_out).await;
        }
        Ok(())
    }

    async fn find(
        &self,
        is_wanted: impl Fn(&Duel) -> bool + Send + Sync + 'static,
    ) -> Result<Option<RoomCode>, Rejection> {
        let pick = move |code, duel: &Duel| is_wanted(duel).then_some(code);
        Ok(self.server.survey(pick).await?.pop())
    }
}
