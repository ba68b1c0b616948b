//! What reading keeps from one wake to the next, and its limits.

use shindig_core::Millis;
use shindig_hub::{BYTES_PER_SECOND, ConnectionId};

use crate::framing::End;

pub(super) const READ_BUFFER_BYTES: usize = 16 << 10;
/// Beyond this burst and rate, bytes are a flood even if the hub sees no message in them.
pub(super) const READ_BUDGET_BYTES: u32 = 256 << 10;
pub(super) const READ_BYTES_PER_MS: u32 = BYTES_PER_SECOND / 1000;

/// What has been read from many sockets.
#[derive(Default)]
pub(super) struct Batch {
    /// Whose each message is, and how much of `text`.
    pub messages: Vec<(ConnectionId, Result<usize, End>)>,
    pub text: String,
}

/// A socket that is to be read now.
pub(super) struct Ready {
    pub id: ConnectionId,
    pub may_have_closed: bool,
}

pub(super) struct Reader {
    pub message_bytes: usize,
    pub buffer: Vec<u8>,
    pub batch: Batch,
    /// Sockets with bytes that can wait, and until when.
    pub waiting: Vec<(Millis, ConnectionId)>,
    pub ready: Vec<Ready>,
}

impl Reader {
    pub fn new(message_bytes: usize) -> Self {
        Self {
            message_bytes,
            buffer: vec![0; READ_BUFFER_BYTES],
            batch: Batch::default(),
            waiting: Vec::new(),
            ready: Vec::new(),
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.waiting.iter().map(|&(until, _)| until).min()
    }
}
