//! Why something was refused.

use serde::{Deserialize, Serialize};

/// A stable reason for a refusal, written as `BAD_SCORE` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum Code {
    #[error("the message is malformed, too large or sent to the wrong endpoint")]
    BadRequest,
    #[error("only protocol version 1 is spoken here")]
    UnsupportedProtocol,
    #[error("this room has no such game")]
    UnknownGame,
    #[error("a rules version has 1 to 128 characters")]
    BadRulesVersion,
    #[error("a run id has 1 to 128 characters")]
    BadRunId,
    #[error("a seed is a whole number from 0 to 2^32 - 1")]
    BadSeed,
    #[error("a score is a whole number from 0 to 1,000,000,000")]
    BadScore,
    #[error("a duration is a whole number of ticks from 0 to 100,000,000")]
    BadDuration,
    #[error("a pickup id has 1 to 128 characters")]
    BadPickupId,
    #[error("a pickup's base points are 1 or 3")]
    BadBasePoints,
    #[error("a batch has an id and 1 to 64 pickups")]
    BadBatch,
    #[error("the run has reported more pickups than its age allows")]
    TooManyPickups,
    #[error("the batch belongs to another collection window")]
    StaleEpoch,
    #[error("the session is not valid any more; ask for a new one")]
    SessionExpired,
    #[error("the session belongs to another player; check that cookies are allowed")]
    WrongPlayer,
    #[error("the site wants its players signed in")]
    NotSignedIn,
    #[error("no such run was registered")]
    UnknownRun,
    #[error("the run belongs to another player")]
    NotYourRun,
    #[error("the run's credential has expired")]
    RunExpired,
    #[error("the run has already been finished")]
    RunFinished,
    #[error("too many rules versions of this game are in use to start a board for another")]
    TooManyBoards,
    #[error("the room's storage is behind; try again shortly")]
    Unavailable,
    #[error("too many newer scores are waiting to be submitted")]
    QueueFull,
    #[error("the score was never acknowledged")]
    RetriesExhausted,
}

impl Code {
    /// Whether trying again, perhaps with a new session, can succeed.
    pub fn is_transient(self) -> bool {
        matches!(self, Self::SessionExpired | Self::WrongPlayer | Self::Unavailable)
    }

    /// The HTTP status of a reply with this code.
    pub fn http_status(self) -> u16 {
        match self {
            Self::NotSignedIn => 401,
            Self::WrongPlayer | Self::NotYourRun | Self::SessionExpired => 403,
            Self::UnknownRun => 404,
            Self::StaleEpoch | Self::RunFinished => 409,
            Self::RunExpired => 410,
            Self::TooManyPickups | Self::TooManyBoards => 429,
            Self::Unavailable => 503,
            _ => 400,
        }
    }

    /// Refuses with this code unless `allowed`.
    pub(crate) fn unless(self, allowed: bool) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(self) }
    }
}
