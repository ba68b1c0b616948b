//! Small games with planted faults, for Shindig's own tests.
#![expect(missing_docs, reason = "only tests use these games, and each module says what it is")]

pub mod fragile;
pub mod keeper;
pub mod shared_room;
pub mod sheets;
pub mod swarm;
pub mod tally;
pub mod tug;
