//! Locking that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a mutex holds, even if a thread has panicked with it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
