//! The JSON messages. Each is an object that has only the fields it needs.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, value::RawValue};
use shindig_core::{Millis, Rejection};

/// From a client: a `hello`, a `ping`, or a `seq` with an `input` or a `command`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClientMessage<'a> {
    /// The first message on a connection.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub hello: Option<Hello<'a>>,
    /// Any number, which comes back in a [`Pong`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ping: Option<f64>,
    /// Higher than any that this member sent before. A repeat is not applied again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seq: Option<u32>,
    /// The match time of the tick that `input` is meant for. It applies just before the first tick
    /// at or after this time that has not been run, and at most half a second ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<Millis>,
    /// For the game, to which even `null` may mean something.
    #[serde(default, deserialize_with = "even_null")]
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub input: Option<&'a RawValue>,
    /// For the room.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub command: Option<&'a RawValue>,
}

fn even_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

impl ClientMessage<'_> {
    /// The text to send.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message is JSON")
    }
}

/// A request to enter the room. Who is asking comes from the connection, never from here.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hello<'a> {
    /// The client's [`VERSION`](crate::VERSION).
    pub protocol: u32,
    /// The version of the page's files. A client that is not the page leaves it out.
    pub assets: Option<&'a str>,
    /// A number that the page picks when it loads, to tell its tabs apart.
    #[serde(default)]
    pub tab: u32,
    /// Set on an automatic reconnect, which must not take the seat back from a newer tab.
    #[serde(default)]
    pub resuming: bool,
    /// The client can apply a patch that gives an array's new `length`, or a run to `remove`.
    #[serde(default)]
    pub truncates: bool,
    /// What the kind of room asks of a visitor, such as a name.
    #[serde(borrow)]
    pub join: &'a RawValue,
}

/// From the server. A client handles the fields in this order.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct ServerMessage {
    /// The visitor is in. The three documents follow whole.
    pub welcome: Option<Welcome>,
    /// What the connection may send from now on. It comes with a welcome, and when it changes.
    pub allowance: Option<Allowance>,
    /// The room's time. The client answers with a ping, which shows that it is still there.
    pub now: Option<Millis>,
    /// The answer to a ping.
    pub pong: Option<Pong>,
    /// A patch to what everyone in the room sees.
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown"))]
    pub room: Option<Value>,
    /// A patch to what the room tells this member alone.
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown"))]
    pub you: Option<Value>,
    /// A patch to the game's view, which is `null` between matches.
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown"))]
    pub view: Option<Value>,
    /// The game's events.
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown[]"))]
    pub events: Option<Vec<Box<RawValue>>>,
    /// One message was refused.
    pub refused: Option<Refusal>,
    /// Every action and command up to this `seq` that was not refused is stored.
    pub ack: Option<u32>,
    /// Something about the room's service that its members should be shown.
    pub notice: Option<Rejection>,
    /// Why the server is closing the connection.
    pub bye: Option<Rejection>,
}

/// Where a member's messages had got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Welcome {
    /// Counts this member's connections. Only the newest controls the seat.
    pub epoch: u32,
    /// The highest `seq` received. New messages go on from here.
    pub seq: u32,
}

/// What a connection may send. Each message costs some milliseconds, which come back as time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Allowance {
    /// How much can be saved up. A connection starts with this much.
    pub burst: Millis,
    /// The cost of a heading or a ping.
    pub heading: Millis,
    /// The cost of any other input.
    pub action: Millis,
    /// The cost of any other message.
    pub command: Millis,
    /// How fast its bytes may come.
    pub bytes_per_second: u32,
    /// The longest input that the game takes and a message holds.
    pub input_bytes: u32,
}

/// The answer to a ping.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Pong {
    /// What the client sent.
    pub ping: f64,
    /// The room's time when the ping was read.
    pub now: Millis,
}

/// A refused message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Refusal {
    /// Its `seq`, if it could be read.
    pub seq: Option<u32>,
    /// Why.
    #[serde(flatten)]
    pub rejection: Rejection,
}

/// Writes a [`ServerMessage`] from parts that are already JSON, without parsing them again.
#[derive(Debug, Default)]
pub struct Envelope(Vec<u8>);

impl Envelope {
    /// Adds a field.
    pub fn field(&mut self, name: &str, value: &impl Serialize) -> &mut Self {
        self.raw(name, "");
        serde_json::to_writer(&mut self.0, value).expect("a message is JSON");
        self
    }

    /// Adds a field from JSON text.
    pub fn raw(&mut self, name: &str, json: &str) -> &mut Self {
        self.append([if self.0.is_empty() { "{\"" } else { ",\"" }, name, "\":", json]);
        self
    }

    /// Adds an array of JSON texts, unless there are none.
    pub fn list<'a>(&mut self, name: &str, mut items: impl Iterator<Item = &'a str>) -> &mut Self {
        if let Some(first) = items.next() {
            self.raw(name, "[").append([first]);
            items.for_each(|item| self.append([",", item]));
            self.append(["]"]);
        }
        self
    }

    /// Gives the message to `send`, unless it has no fields, and starts a new one.
    pub fn send(&mut self, send: impl FnOnce(&[u8])) {
        if !self.0.is_empty() {
            self.0.push(b'}');
            send(&self.0);
            self.0.clear();
        }
    }

    fn append<const N: usize>(&mut self, parts: [&str; N]) {
        parts.iter().for_each(|part| self.0.extend_from_slice(part.as_bytes()));
    }
}
