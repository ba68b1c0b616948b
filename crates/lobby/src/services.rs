//! What a host lends to all of its rooms.

use std::sync::atomic::{AtomicBool, Ordering};

use shindig_core::{ErrorCode, Registry, Rejection, Seed};

use crate::{Edition, Limits};

/// Even if every game is for fewer, since players take turns to sit out.
const SMALLEST_USUAL_PARTY: usize = 16;

/// The games, limits and randomness that a host's rooms share.
pub struct Services {
    /// The games on offer.
    pub registry: Registry,
    /// The rooms' limits.
    pub limits: Limits,
    editions: Vec<Edition>,
    seeds: Box<dyn Fn() -> Seed + Send + Sync>,
    refusing_matches: AtomicBool,
    is_restarting: AtomicBool,
}

impl Services {
    /// `seeds` must give unpredictable bytes, new on each call, or players can foresee the deal.
    pub fn new(
        registry: Registry,
        mut limits: Limits,
        seeds: impl Fn() -> Seed + Send + Sync + 'static,
    ) -> Self {
        if limits.players == 0 {
            let sizes = registry.iter().map(|game| game.info().max_players.into());
            limits.players = sizes.fold(SMALLEST_USUAL_PARTY, usize::max);
        }
        let editions = registry.iter().cloned().map(Edition::new).collect();
        Self {
            registry,
            limits,
            editions,
            seeds: Box::new(seeds),
            refusing_matches: Default::default(),
            is_restarting: Default::default(),
        }
    }

    /// Fresh random bytes.
    pub fn seed(&self) -> Seed {
        (self.seeds)()
    }

    /// A game with the host's own pack.
    ///
    /// # Errors
    /// `UNKNOWN_GAME`.
    pub fn edition(&self, game: &str) -> Result<&Edition, Rejection> {
        let id = self.registry.get(game)?.info().id;
        Ok(self.editions.iter().find(|one| one.id.game == id).expect("each game has an edition"))
    }

    /// Stops or restarts new matches, as when their results could not be stored.
    pub fn refuse_matches(&self, refusing: bool) {
        self.refusing_matches.store(refusing, Ordering::Relaxed);
    }

    /// Stops new matches that could not be taken up again after a restart.
    pub fn prepare_for_a_restart(&self) {
        self.is_restarting.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check_accepting_matches(&self, can_resume: bool) -> Result<(), Rejection> {
        let would_be_lost = !can_resume && self.is_restarting.load(Ordering::Relaxed);
        if would_be_lost || self.refusing_matches.load(Ordering::Relaxed) {
            let message = "The server cannot start a match just now. Try again in a moment.";
            return Err(ErrorCode::Unavailable.because(message));
        }
        Ok(())
    }
}
