//! The messages between client and service: JSON objects with a `protocolVersion` and a `type`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Code, PROTOCOL_VERSION, Snapshot, limits};

/// Takes a POST of [`ClientMessage::Session`].
pub const SESSION_PATH: &str = "/api/room/session";
/// Takes a POST of [`ClientMessage::Start`].
pub const START_PATH: &str = "/api/room/runs/start";
/// Takes a POST of [`ClientMessage::Finish`].
pub const FINISH_PATH: &str = "/api/room/runs/finish";
/// Takes a POST of [`ClientMessage::Pickups`].
pub const PICKUPS_PATH: &str = "/api/room/pickups";
/// The WebSocket: hellos, heartbeats and batches up, snapshots and acknowledgements down.
pub const SOCKET_PATH: &str = "/api/room/ws";

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ClientMessage {
    /// Asks for a session that is good for one version of one game.
    Session {
        /// The game.
        game_id: String,
        /// The version of its scoring and physics.
        rules_version: String,
        /// The session being replaced. If it was another player's, that one stops being active.
        previous: Option<String>,
    },
    /// Registers a run.
    Start {
        /// The session's credential.
        session: String,
        /// The id that the game chose.
        run_id: String,
        /// The seed of the run's course.
        seed: u32,
    },
    /// Submits a run's score. It needs no session, so that it can outlive the page.
    Finish {
        /// The run's credential.
        credential: String,
        /// The final score.
        score: u64,
        /// How long the run lasted.
        duration_ticks: u64,
    },
    /// Reports pickups.
    Pickups {
        /// The session's credential, which only HTTP needs.
        session: Option<String>,
        /// The pickups.
        batch: Batch,
    },
    /// Opens the conversation on a socket, and is answered with a snapshot.
    Hello {
        /// The session's credential.
        session: String,
    },
    /// Says that the player is looking at the game.
    Heartbeat,
}

/// Pickups from one run and one collection window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    /// The run's credential.
    pub credential: String,
    /// Unique within the run.
    pub batch_id: String,
    /// The `progress_epoch` in which they were collected.
    pub epoch: u64,
    /// What was collected.
    pub pickups: Vec<Pickup>,
}

/// One collected item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pickup {
    /// Unique within the run.
    pub pickup_id: String,
    /// 1 for a sun, 3 for a snowflake.
    pub base_points: u32,
}

impl Pickup {
    pub(crate) fn check(&self) -> Result<(), Code> {
        Code::BadPickupId.unless(limits::is_id(&self.pickup_id))?;
        Code::BadBasePoints.unless(matches!(self.base_points, 1 | 3))
    }
}

/// What the service sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ServerMessage {
    /// A new session.
    Session {
        /// Its credential.
        session: String,
        /// Changes only if the caller's identity does, and cannot stand in for it.
        player_tag: String,
        /// The caller's name on the boards.
        #[serde(default)]
        nickname: String,
    },
    /// The run is registered.
    Registered {
        /// The run's credential.
        credential: String,
    },
    /// The score is committed.
    Submitted,
    /// A batch arrived.
    Acknowledged {
        /// Which one.
        batch_id: String,
        /// How many of its pickups counted towards progress.
        counted: u32,
    },
    /// The state of the room.
    Snapshot {
        /// All of it.
        snapshot: Snapshot,
    },
    /// A refusal.
    Error {
        /// The reason, for programs.
        code: Code,
        /// The reason, for people.
        message: String,
        /// The batch that was refused, if it was one.
        batch_id: Option<String>,
    },
}

impl ClientMessage {
    /// The endpoint that takes this message. Batches may also travel on the socket.
    pub fn path(&self) -> &'static str {
        match self {
            Self::Session { .. } => SESSION_PATH,
            Self::Start { .. } => START_PATH,
            Self::Finish { .. } => FINISH_PATH,
            Self::Pickups { .. } => PICKUPS_PATH,
            Self::Hello { .. } | Self::Heartbeat => SOCKET_PATH,
        }
    }

    /// The text to send.
    pub fn encode(&self) -> String {
        encode(self)
    }

    pub(crate) fn decode(text: &str) -> Result<Self, Code> {
        Code::BadRequest.unless(text.len() <= limits::MESSAGE_BYTES)?;
        decode(text)
    }
}

impl ServerMessage {
    /// The text to send.
    pub fn encode(&self) -> String {
        encode(self)
    }

    /// The message in `text`, or `None` if it is something else, such as a proxy's error page.
    pub fn decode(text: &str) -> Option<Self> {
        decode(text).ok()
    }

    /// The status of an HTTP reply with this body.
    pub fn http_status(&self) -> u16 {
        match self {
            Self::Error { code, .. } => code.http_status(),
            _ => 200,
        }
    }

    pub(crate) fn error(code: Code, batch_id: Option<String>) -> Self {
        Self::Error { code, message: code.to_string(), batch_id }
    }
}

impl From<Code> for ServerMessage {
    fn from(code: Code) -> Self {
        Self::error(code, None)
    }
}

fn encode(message: &impl Serialize) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Envelope<T> {
        protocol_version: u32,
        #[serde(flatten)]
        message: T,
    }
    serde_json::to_string(&Envelope { protocol_version: PROTOCOL_VERSION, message })
        .expect("messages are plain objects")
}

/// Reads the version on its own first, since another version's messages may have any shape.
fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Code> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Envelope {
        protocol_version: u32,
    }
    let envelope: Envelope = serde_json::from_str(text).map_err(|_| Code::BadRequest)?;
    Code::UnsupportedProtocol.unless(envelope.protocol_version == PROTOCOL_VERSION)?;
    serde_json::from_str(text).map_err(|_| Code::BadRequest)
}
