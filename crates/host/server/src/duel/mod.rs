//! The private duel's endpoints, and the task that looks after its rooms.

mod board;
mod memory;
mod moderation;
mod routes;
mod seats;
mod service;
mod sessions;
mod storage;

use std::sync::Arc;

use axum::{Extension, Router};
use shindig_core::{ErrorCode, Rejection};
use shindig_duel::{Account, Duel};
use shindig_lobby::{MatchId, RoomKinds};
use tokio::task::JoinSet;

pub use board::DuelBoard;
pub use memory::MemoryDuelStorage;
pub use routes::{DuelAbout, DuelMe};
pub use service::DuelConfig;
pub use storage::{DuelStorage, Orders};

use self::service::DuelService;
use crate::Server;
use crate::storage::format;

impl Server {
    /// The duel's endpoints, under `/duel/api/`. Call it once, and mount them beside
    /// [`Self::router`].
    ///
    /// # Errors
    /// `UNKNOWN_GAME`, or `PLAYER_COUNT` if two cannot play the game.
    pub fn duel_router(&self, config: DuelConfig) -> Result<Router, Rejection> {
        let info = self.services().registry.get(&config.game)?.info();
        if !(info.min_players..=info.max_players).contains(&2) {
            return Err(ErrorCode::PlayerCount.because(format!("Two cannot play {}.", info.id)));
        }
        let service = Arc::new(DuelService::new(self.clone(), config));
        let mut tasks = JoinSet::new();
        tasks.spawn(run(service.clone()));
        let router = self.on_one_node(self.identified(routes::router(service)));
        // The task ends when the last copy of the router is dropped.
        Ok(router.layer(Extension(Arc::new(tasks))))
    }
}

/// Rooms are restored before a program can call [`Server::duel_router`], so that cannot do this.
pub(crate) fn register(kinds: &mut RoomKinds) {
    kinds.register::<Duel>();
}

async fn run(service: Arc<DuelService>) {
    service.server.until_oldest().await;
    let results = service.server.results();
    tokio::join!(service.clone().moderate(), service.keep_the_board(results));
}

/// The round that was running in a room as [`Storage`](crate::Storage) has it, if it is a duel's.
pub fn running_round(stored: &str) -> Option<(MatchId, [Account; 2])> {
    Duel::round_in(format::decode(stored).ok()?.room())
}
