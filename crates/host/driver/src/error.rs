//! Why a call failed.

use shindig_client::Status;
use shindig_core::Rejection;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The action or command was refused, or given up.
    #[error("refused: {0}")]
    Refused(Rejection),
    /// The client has stopped, as when the room turns it away.
    #[error("closed: {0}")]
    Closed(Rejection),
    /// What was awaited did not come in time. The client carries on, with this status.
    #[error("timed out, with the client {0:?}")]
    TimedOut(Status),
    /// The operating system would not give what a client needs.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// The reason for a refusal or a close.
    pub fn rejection(&self) -> Option<&Rejection> {
        match self {
            Self::Refused(why) | Self::Closed(why) => Some(why),
            Self::TimedOut(_) | Self::Io(_) => None,
        }
    }
}
