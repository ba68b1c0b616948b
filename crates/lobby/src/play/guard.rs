//! Keeps a game that panics from taking its room with it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use shindig_core::{ErrorCode, Rejection};

pub(super) const GAME_ERROR: Rejection =
    ErrorCode::GameError.fixed("The game went wrong, so the match was stopped.");

/// A game that panicked is never called again, so its half-changed state is never seen.
pub(crate) fn guard<T>(call: impl FnOnce() -> T) -> Result<T, Rejection> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| GAME_ERROR)
}
