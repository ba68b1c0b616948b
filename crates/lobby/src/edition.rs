//! A game with one of its packs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shindig_core::AnyGame;

/// A game together with one particular pack.
#[derive(Clone)]
pub struct Edition {
    /// How saved rooms and stored matches refer to it.
    pub id: EditionId,
    /// The game and its pack.
    pub game: Arc<dyn AnyGame>,
}

/// The name of an [`Edition`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EditionId {
    /// The game's id.
    pub game: String,
    /// The SHA-256 of the pack's JSON, so that no upload can pass for another pack.
    pub pack: String,
}

impl Edition {
    /// Names a game by the hash of its pack.
    pub fn new(game: Arc<dyn AnyGame>) -> Self {
        let pack = hex::encode(Sha256::digest(game.pack().json.get()));
        Self { id: EditionId { game: game.info().id.into(), pack }, game }
    }
}
