//! Finding an account's room, and giving it one. The rooms themselves are the only record of who
//! sits where, so there is no claim to go stale and no room without a holder.

use shindig_core::Rejection;
use shindig_duel::{Account, Duel, SecretHash};
use shindig_lobby::{PlayerId, RoomCode, RoomKey};

use super::service::DuelService;

impl DuelService {
    pub(super) async fn room_of(&self, account: &PlayerId) -> Result<Option<RoomCode>, Rejection> {
        self.find(RoomKey::Player(account.clone())).await
    }

    /// Opens a room, or gives the one that this request has opened already.
    pub(super) async fn open(
        &self,
        account: Account,
        request_id: String,
    ) -> Result<RoomCode, Rejection> {
        let _lock = self.lock_seat(&account.id).await;
        let server = &self.server;
        if let Some(code) = self.room_of(&account.id).await? {
            let retry = move |duel: &mut Duel, _| duel.reopen(&account.id, &request_id);
            return server.with_room(code, retry).await?.map(|()| code);
        }
        let services = server.services();
        let game = &self.config.game;
        let build = |code| Ok(Duel::new(code, services.clone(), game, &account, &request_id));
        let code = server.create_room(build).await?;
        self.visited.notify_one();
        Ok(code)
    }

    /// Takes the seat that an invitation is for.
    pub(super) async fn join(
        &self,
        account: Account,
        invitation: SecretHash,
    ) -> Result<RoomCode, Rejection> {
        let _lock = self.lock_seat(&account.id).await;
        let code = self.find(RoomKey::tag(invitation.as_str())).await?;
        let code = code.ok_or(Duel::UNKNOWN_INVITATION)?;
        if self.room_of(&account.id).await?.is_some_and(|own| own != code) {
            return Err(Duel::ALREADY_SEATED);
        }
        let accept = move |duel: &mut Duel, now| duel.accept(now, &account, &invitation);
        self.server.with_room(code, accept).await?.map(|()| code)
    }

    /// Closes any socket that a session has open.
    pub(super) async fn hang_up(&self, session: SecretHash) -> Result<(), Rejection> {
        for code in self.server.find_rooms::<Duel>(RoomKey::tag(session.as_str())).await? {
            let session = session.clone();
            let sign_out = move |duel: &mut Duel, now| duel.sign_out(now, &session);
            // A room that has just closed needs nothing.
            let _ = self.server.with_room(code, sign_out).await;
        }
        Ok(())
    }

    async fn find(&self, key: RoomKey) -> Result<Option<RoomCode>, Rejection> {
        Ok(self.server.find_rooms::<Duel>(key).await?.pop())
    }
}
