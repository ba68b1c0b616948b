//! The memory that packs take, as they arrive and for as long as anything uses them.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shindig_core::{AnyGame, Rejection};
use shindig_lobby::RoomCode;
use tokio::sync::Semaphore;

use super::{Claim, FairQueue};
use crate::{Clock, Config};

/// The text is held as JSON, as entries and in the game's index.
const COPIES_OF_TEXT: usize = 4;
/// What a value takes besides its text. A pack of short ones weighs twenty times its file.
const VALUE_BYTES: usize = 80;
/// How many packs of the largest size may be arriving or waiting. It is well above what one
/// address may send.
const PACKS_HELD: usize = 16;

/// What all uploads share.
pub(crate) struct Uploads {
    /// Taken as bytes arrive, so that uploads which only trickle keep nobody out.
    pub bytes: Arc<Semaphore>,
    /// Reading a pack takes a core, and many times its size in memory.
    pub queue: FairQueue,
}

impl Uploads {
    pub fn new(config: &Config, clock: Clock) -> Self {
        let bytes = Arc::new(Semaphore::new(PACKS_HELD * config.pack_bytes));
        Self { bytes, queue: FairQueue::new(1, config, clock) }
    }
}

struct Held {
    game: Arc<dyn AnyGame>,
    memory: Claim<IpAddr>,
    /// The restored room that has it, until an address pays for it again.
    unpaid_in: Option<RoomCode>,
}

#[derive(Default)]
pub(crate) struct HeldPacks(Mutex<Vec<Held>>);

/// About how much memory a game's pack takes.
pub(crate) fn pack_memory_bytes(game: &dyn AnyGame) -> usize {
    let json = game.pack().json.get();
    COPIES_OF_TEXT * json.len() + VALUE_BYTES * json.matches(',').count()
}

impl HeldPacks {
    pub fn hold(&self, game: Arc<dyn AnyGame>, memory: Claim<IpAddr>, unpaid_in: Option<RoomCode>) {
        self.lock().push(Held { game, memory, unpaid_in });
    }

    /// Has an address pay for a restored room's packs, or each restart would give it a new share.
    pub fn charge(&self, room: RoomCode, payer: Option<IpAddr>) -> Result<(), Rejection> {
        for held in self.lock().iter_mut().filter(|held| held.unpaid_in == Some(room)) {
            held.memory.pass_to(payer)?;
            held.unpaid_in = None;
        }
        Ok(())
    }

    /// Frees those that nothing else holds. A large one takes too long to free on a socket loop.
    pub async fn sweep(&self) {
        let is_unused = |held: &mut Held| Arc::strong_count(&held.game) == 1;
        let unused: Vec<_> = self.lock().extract_if(.., is_unused).collect();
        if !unused.is_empty() {
            drop(tokio::task::spawn_blocking(|| drop(unused)).await);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Held>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
