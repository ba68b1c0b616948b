//! What comes out of a client.

use std::collections::VecDeque;

use serde_json::value::RawValue;
use shindig_core::Rejection;
use shindig_protocol::{ClientMessage, Refusal, Welcome};

/// Something for the program that runs a client to do.
#[derive(Clone, Debug)]
pub enum Output {
    /// Open a socket to the room, and then call `opened` or `lost`.
    Dial,
    /// Send this text message.
    Send(String),
    /// Close the socket, if there is one, and report nothing more from it.
    HangUp,
    /// Tell the application.
    Event(Event),
}

/// Something that an application may want to know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The room has let the member in, for the first time or after a reconnect.
    Online(Welcome),
    /// A socket was lost or did not open. The client will dial again.
    Offline(Rejection),
    /// The client has stopped, and will not dial again by itself.
    Closed(Rejection),
    /// Some of the three documents have changed.
    Changed {
        /// What everyone in the room sees.
        room: bool,
        /// What the room tells this member alone.
        you: bool,
        /// The game's view.
        view: bool,
    },
    /// There is a new frame.
    Frame {
        /// The highest `seq` that the server had received when it sent the frame.
        received: u32,
    },
    /// One of the game's events. It is not sent again if missed.
    Game(Box<RawValue>),
    /// Something that the server wants the player to know.
    Notice(Rejection),
    /// An action or a command is stored, or else why not. After `FORGOTTEN`, or the reason for
    /// which the client closed, it may or may not have applied.
    Answered(RequestId, Result<(), Rejection>),
    /// The server has refused a message that awaited no answer, such as a heading.
    Refused(Refusal),
}

/// Names an action or a command until it is [answered](Event::Answered).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub(crate) u64);

#[derive(Debug, Default)]
pub(crate) struct Outputs(VecDeque<Output>);

impl Outputs {
    pub fn push(&mut self, output: Output) {
        self.0.push_back(output);
    }

    pub fn send(&mut self, message: ClientMessage) {
        self.push(Output::Send(message.to_json()));
    }

    pub fn tell(&mut self, event: Event) {
        self.push(Output::Event(event));
    }

    pub fn pop(&mut self) -> Option<Output> {
        self.0.pop_front()
    }
}
