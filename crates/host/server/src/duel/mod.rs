//! The private duel's endpoints, and the task that tends its rooms.

mod board;
mod memory;
mod moderation;
mod routes;
mod seats;
mod sessions;
mod storage;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::{Extension, Router};
use shindig_core::{ErrorCode, Rejection, Rng};
use shindig_lobby::duel::{Account, Duel, SecretHash, Session};
use shindig_lobby::{MatchId, RoomCode};
use tokio::sync::Notify;
use tokio::task::JoinSet;

pub use board::DuelBoard;
pub use memory::MemoryDuelStorage;
pub use routes::{DuelAbout, DuelMe};
pub use storage::{DuelStorage, Orders};

use crate::storage::recovery;
use crate::{Server, StorageError};

/// How long the duel waits for storage before it gives an error or tries again.
const STORAGE_PATIENCE: Duration = Duration::from_secs(5);

/// What a host program chooses about its duel.
#[derive(Clone)]
pub struct DuelConfig {
    /// The id of a game for two.
    pub game: String,
    /// Where accounts, reports and the board are kept. Results go to the server's own storage.
    pub storage: Arc<dyn DuelStorage>,
    /// Who runs it and how to reach them, for the page to show.
    pub operator: Option<String>,
}

/// What the endpoints and tasks share.
struct Desk {
    server: Server,
    config: DuelConfig,
    /// What storage last said of each session, for when it stops answering.
    known_sessions: Mutex<BTreeMap<SecretHash, Session>>,
    turns: seats::Turns,
    latest: board::Latest,
    /// Tells the moderator that there may be a room to watch.
    visited: Notify,
}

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
        let desk = Arc::new(Desk {
            server: self.clone(),
            config,
            known_sessions: Default::default(),
            turns: Default::default(),
            latest: Default::default(),
            visited: Default::default(),
        });
        let mut tasks = JoinSet::new();
        tasks.spawn(desk.clone().tend());
        // The task ends when the last copy of the router is dropped.
        Ok(self
            .on_one_node(self.identified(routes::router(desk)))
            .layer(Extension(Arc::new(tasks))))
    }
}

impl Desk {
    async fn tend(self: Arc<Self>) {
        self.server.until_oldest().await;
        tokio::join!(self.clone().moderate(), self.clone().keep_the_board(self.server.results()));
    }
}

/// No other code begins with this. Who sits where is known only from the rooms, so all duels
/// have to be on one node, and it must be able to tell them by their codes.
const INITIAL: &str = "Y";

pub(crate) fn is_duel(code: RoomCode) -> bool {
    code.as_str().starts_with(INITIAL)
}

fn draw_code(rng: &mut Rng) -> RoomCode {
    [INITIAL, &RoomCode::draw(rng).as_str()[1..]].concat().parse().expect("it has a code's letters")
}

/// The round that was running in a room as [`Storage`](crate::Storage) has it, if it is a duel's.
pub fn running_round(stored: &str) -> Option<(MatchId, [Account; 2])> {
    Duel::round_in(recovery::decode(stored).ok()?.room())
}

async fn patiently<T>(
    call: impl Future<Output = Result<T, StorageError>>,
) -> Result<T, StorageError> {
    crate::storage::with_timeout(STORAGE_PATIENCE, call).await
}
