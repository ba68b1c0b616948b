//! Counts the packs in memory against the budget, for as long as anything uses them.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shindig_core::AnyGame;

use crate::budget::Claim;

/// The text is held as JSON, as entries and in the game's index.
const COPIES_OF_TEXT: usize = 4;
/// What a value takes besides its text. A pack of short ones weighs twenty times its file.
const VALUE_BYTES: usize = 80;

type Held = (Arc<dyn AnyGame>, Claim<IpAddr>);

#[derive(Default)]
pub(crate) struct HeldPacks(Mutex<Vec<Held>>);

/// About how much memory a game's pack takes.
pub(crate) fn weight(game: &dyn AnyGame) -> usize {
    let json = game.pack().json.get();
    COPIES_OF_TEXT * json.len() + VALUE_BYTES * json.matches(',').count()
}

impl HeldPacks {
    pub fn hold(&self, game: Arc<dyn AnyGame>, memory: Claim<IpAddr>) {
        self.lock().push((game, memory));
    }

    /// Frees those that nothing else holds. A large one takes too long to free on a socket loop.
    pub async fn sweep(&self) {
        let is_unused = |(game, _): &mut Held| Arc::strong_count(game) == 1;
        let unused: Vec<_> = self.lock().extract_if(.., is_unused).collect();
        if !unused.is_empty() {
            drop(tokio::task::spawn_blocking(|| drop(unused)).await);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Held>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
