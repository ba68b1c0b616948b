//! What goes into the client and what comes out.

use serde::{Deserialize, Serialize};

use crate::wire::{ClientMessage, ServerMessage};
use crate::{Code, Snapshot, Status};

/// What a client is created with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// The game.
    pub game_id: String,
    /// The version of its scoring and physics.
    pub rules_version: String,
    /// A random number, which keeps batch ids apart and spreads out reconnections.
    pub nonce: u32,
    /// Whether the player is looking at the game.
    pub visible: bool,
    /// What earlier clients stored and did not forget, oldest first.
    pub stored: Vec<StoredRun>,
}

impl Options {
    /// A visible game with nothing stored.
    pub fn new(game_id: &str, rules_version: &str, nonce: u32) -> Self {
        let game_id = game_id.into();
        let rules_version = rules_version.into();
        Self { game_id, rules_version, nonce, visible: true, stored: Vec::new() }
    }
}

/// A registered run, as it is kept between one client and the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredRun {
    /// The id that the game chose.
    pub run_id: String,
    /// The proof of its registration.
    pub credential: String,
    /// How it ended, if it has.
    pub result: Option<Outcome>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// The final score.
    pub score: u64,
    /// How long the run lasted.
    pub duration_ticks: u64,
}

/// A call from the game, or news from the world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Input {
    /// Makes this the active run, and registers it if the room can be reached.
    StartRun { run_id: String, seed: u32 },
    /// Reports an item of the active run, worth 1 or 3.
    RecordPickup { run_id: String, pickup_id: String, base_points: u32 },
    /// Submits a run's final score. Only the first call for a run counts.
    FinishRun { run_id: String, score: u64, duration_ticks: u64 },
    /// Stops the client. It reports nothing from here on.
    Close,
    /// The game was shown or hidden.
    Visibility { visible: bool },
    /// The device gained or lost its network.
    Network { up: bool },
    /// The reply to [`Effect::Post`], whatever its HTTP status; `None` if it failed.
    Response { id: u64, message: Option<ServerMessage> },
    /// The socket of [`Effect::Open`] is ready.
    Opened { socket: u64 },
    /// A message arrived on a socket.
    Received { socket: u64, message: ServerMessage },
    /// A socket closed, or failed to open.
    Lost { socket: u64 },
    /// The client's deadline has come.
    Wake,
}

/// Something for the client's driver to do, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Effect {
    /// POST the message to its path, with the site's cookie, and answer with [`Input::Response`].
    Post { id: u64, message: ClientMessage },
    /// Open the socket, with the site's cookie. There is never more than one.
    Open { socket: u64 },
    /// Send the message on the socket.
    Send { message: ClientMessage },
    /// Close the socket.
    Hangup,
    /// Keep the run under `key` for later clients. Failing to is harmless to play.
    Store { key: String, run: StoredRun },
    /// Delete what is kept under `key`.
    Forget { key: String },
    /// Give the game a snapshot.
    Snapshot { snapshot: Snapshot },
    /// Give the game a status, with the reason if something was refused.
    Status { status: Status, code: Option<Code> },
}

/// Collects effects, and numbers requests and sockets so that late news of old ones is ignored.
#[derive(Clone, Debug, Default)]
pub(super) struct Outbox {
    pub effects: Vec<Effect>,
    last_id: u64,
}

impl Outbox {
    pub fn post(&mut self, message: ClientMessage) -> u64 {
        self.last_id += 1;
        self.effects.push(Effect::Post { id: self.last_id, message });
        self.last_id
    }

    pub fn open(&mut self) -> u64 {
        self.last_id += 1;
        self.effects.push(Effect::Open { socket: self.last_id });
        self.last_id
    }

    pub fn send(&mut self, message: ClientMessage) {
        self.effects.push(Effect::Send { message });
    }
}
