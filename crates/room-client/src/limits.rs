//! The bounds that the client and the service both keep.

use crate::Code;

/// The longest request body or socket message that a client may send, in bytes.
pub const MESSAGE_BYTES: usize = 64 * 1024;
/// The longest id or rules version, in UTF-16 units, as JavaScript counts.
pub const ID_LENGTH: usize = 128;
/// The highest score.
pub const SCORE: u64 = 1_000_000_000;
/// The longest run, in ticks.
pub const DURATION_TICKS: u64 = 100_000_000;
/// The most pickups in one batch.
pub const BATCH_PICKUPS: usize = 64;
/// The most pickups that a run may report at once.
pub const BURST_PICKUPS: usize = 512;
/// How many more a run may report for each second of its age.
pub const PICKUPS_PER_SECOND: u64 = 50;
/// The most pickups in one run.
pub const RUN_PICKUPS: usize = 20_000;

pub(crate) fn is_id(text: &str) -> bool {
    (1..=ID_LENGTH).contains(&text.encode_utf16().count())
}

pub(crate) fn check_result(score: u64, duration_ticks: u64) -> Result<(), Code> {
    Code::BadScore.unless(score <= SCORE)?;
    Code::BadDuration.unless(duration_ticks <= DURATION_TICKS)
}
