//! Opening parties, the kind of room that every server has.

use axum::Router;
use shindig_core::Rejection;
use shindig_lobby::{MatchId, Party, RoomCode, RoomKind, Roster};

use crate::Server;

pub(crate) fn router(server: &Server) -> Router {
    server.opening_route("/api/rooms", Party::INFO)
}

impl Server {
    /// Opens an empty party.
    ///
    /// # Errors
    /// `SERVER_FULL` or `UNAVAILABLE`.
    pub async fn create_party(&self) -> Result<RoomCode, Rejection> {
        self.create_room(|code| Ok(Party::new(code, self.services().clone()))).await
    }

    /// Opens a room for one match between the players on `roster`; see [`Party::for_roster`].
    /// Send them to the code, and ask for the [result](Self::wait_for_result) by the id.
    ///
    /// # Errors
    /// `SERVER_FULL`, `UNAVAILABLE`, or what is wrong with the roster.
    pub async fn create_match(&self, roster: &Roster) -> Result<(RoomCode, MatchId), Rejection> {
        let mut dealt = None;
        let build = |code| {
            let (party, id) = Party::for_roster(code, self.services().clone(), roster)?;
            dealt = Some(id);
            Ok(party)
        };
        let code = self.create_room(build).await?;
        Ok((code, dealt.expect("a room was built")))
    }
}
