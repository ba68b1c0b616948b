//! A match's frames, encoded once for each group of viewers.

use shindig_core::{Frame, Group};
use shindig_protocol::FrameEncoder;

/// The last frame that a connection was sent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct HeldFrame {
    group: Group,
    number: u64,
}

#[derive(Default)]
pub(crate) struct Streams {
    /// How many times the match has had new frames.
    number: u64,
    /// By [`Group::index`].
    streams: Vec<Stream>,
}

impl Streams {
    /// The match has new frames.
    pub fn advance(&mut self) {
        self.number += 1;
    }

    /// The stream of a frame's group, with that frame in it.
    pub fn of(&mut self, frame: &Frame) -> &mut Stream {
        let index = frame.group.index();
        if self.streams.len() <= index {
            self.streams.resize_with(index + 1, Stream::default);
        }
        let stream = &mut self.streams[index];
        let latest = Some(HeldFrame { group: frame.group, number: self.number });
        if stream.latest != latest {
            stream.previous = std::mem::replace(&mut stream.latest, latest);
            stream.encode(frame);
        }
        stream
    }
}

/// Each message begins with a byte for the acknowledgement.
#[derive(Default)]
pub(crate) struct Stream {
    encoder: FrameEncoder,
    previous: Option<HeldFrame>,
    latest: Option<HeldFrame>,
    delta: Vec<u8>,
    /// It is empty until someone needs it.
    key: Vec<u8>,
}

impl Stream {
    /// The message that brings a connection up to date, unless it is so already.
    pub fn message_for(&mut self, held: &mut Option<HeldFrame>) -> Option<&mut [u8]> {
        let held = std::mem::replace(held, self.latest);
        if held == self.latest {
            return None;
        }
        if held.is_some() && held == self.previous {
            return Some(&mut self.delta);
        }
        if self.key.is_empty() {
            self.key.push(0);
            self.encoder.key_frame(&mut self.key);
        }
        Some(&mut self.key)
    }

    fn encode(&mut self, frame: &Frame) {
        self.key = Vec::new();
        self.delta.clear();
        self.delta.push(0);
        self.encoder.encode(frame, &mut self.delta);
    }
}
