//! A game's end of the room. The browser's `room-client.js` mirrors it, file for file.
//!
//! Give [`Client::handle`] each [`Input`], carry out the [`Effect`]s that come back, and send
//! [`Input::Wake`] at [`Client::deadline`]. Time may have any origin but must never go back.

mod batches;
mod clock;
mod io;
mod link;
mod machine;
mod run;

pub use io::{Effect, Input, Options, Outcome, StoredRun};
pub use machine::Client;
use shindig_core::Millis;

/// How long a request, or the opening of a socket, may take.
pub const TIMEOUT: Millis = Millis::seconds(8);

fn is_due(deadline: Option<Millis>, now: Millis) -> bool {
    deadline.is_some_and(|at| at <= now)
}

/// The wait after one or more failures, doubling each time.
fn backoff(first: Millis, failures: u32, longest: Millis) -> Millis {
    Millis(first.0 << (failures - 1).min(16)).min(longest)
}
