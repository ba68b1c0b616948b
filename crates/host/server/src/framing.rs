//! WebSocket messages to bytes and back.
//!
//! tungstenite reads and writes the headers. Its whole socket type would give each connection
//! buffers of its own, and fetching those from memory costs more than the game does.

use std::io::Cursor;

use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

pub(crate) const TEXT: OpCode = OpCode::Data(Data::Text);
pub(crate) const BINARY: OpCode = OpCode::Data(Data::Binary);
pub(crate) const PONG: OpCode = OpCode::Control(Control::Pong);
const CLOSE: OpCode = OpCode::Control(Control::Close);

const MAX_CONTROL_BYTES: u64 = 125;

/// What a client can say.
#[derive(Debug)]
pub enum Message<'a> {
    Text(&'a str),
    Ping(&'a [u8]),
}

/// The number in a Close that says why (RFC 6455, section 7.4).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status(pub u16);

impl Status {
    pub const NORMAL: Self = Self(1000);
    pub const GOING_AWAY: Self = Self(1001);
    pub const PROTOCOL_ERROR: Self = Self(1002);
    pub const UNSUPPORTED_DATA: Self = Self(1003);
    pub const INVALID_PAYLOAD: Self = Self(1007);
    pub const POLICY_VIOLATION: Self = Self(1008);
    pub const TOO_BIG: Self = Self(1009);
    pub const TRY_AGAIN_LATER: Self = Self(1013);

    /// The others are reserved, or stand for the lack of a Close.
    fn may_be_sent(self) -> bool {
        matches!(self.0, 1000..=1003 | 1007..=1014 | 3000..=4999)
    }
}

/// Why nothing more can be read from a client.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// It sent a Close.
    Closed(Status),
    TooLarge,
    TooFast,
    Binary,
    NotUtf8,
    NotWebSocket,
}

impl End {
    /// What our Close says in answer.
    pub fn status(self) -> Status {
        match self {
            Self::Closed(theirs) => theirs,
            Self::TooLarge => Status::TOO_BIG,
            Self::TooFast => Status::POLICY_VIOLATION,
            Self::Binary => Status::UNSUPPORTED_DATA,
            Self::NotUtf8 => Status::INVALID_PAYLOAD,
            Self::NotWebSocket => Status::PROTOCOL_ERROR,
        }
    }
}

/// Appends one whole message.
pub(crate) fn frame(opcode: OpCode, payload: &[u8], out: &mut Vec<u8>) {
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    header.format(payload.len() as u64, out).expect("a vector can be written to");
    out.extend_from_slice(payload);
}

/// Appends a Close, after which nothing may be sent.
pub(crate) fn close_frame(status: Status, out: &mut Vec<u8>) {
    frame(CLOSE, &status.0.to_be_bytes(), out);
}

/// Turns one client's bytes into messages. Between messages it holds no memory.
#[derive(Default)]
pub struct Unframer(Option<Box<Unfinished>>);

#[derive(Default)]
struct Unfinished {
    /// The start of a frame.
    partial: Vec<u8>,
    /// The start of a text that comes in several frames.
    fragments: Option<Vec<u8>>,
}

impl Unframer {
    /// `bytes` came with the handshake, and are given out at the first [`Self::feed`].
    pub fn starting_with(bytes: Vec<u8>) -> Self {
        Self::holding(Unfinished { partial: bytes, fragments: None })
    }

    /// Gives `each` every message that `bytes` completes. None may be longer than `limit`.
    pub fn feed(
        &mut self,
        bytes: &mut [u8],
        limit: usize,
        mut each: impl FnMut(Message),
    ) -> Result<(), End> {
        let Unfinished { mut partial, mut fragments } =
            self.0.take().map_or_else(<_>::default, |held| *held);
        let was_partial = !partial.is_empty();
        if was_partial {
            partial.extend_from_slice(bytes);
        }
        let mut rest = if was_partial { &mut partial } else { bytes };
        let length = rest.len();
        while let Some((header, payload)) =
            next_frame(&mut rest, limit - fragments.as_ref().map_or(0, Vec::len))?
        {
            assemble(&header, payload, &mut fragments, &mut each)?;
        }
        // Keeping the buffer spares a frame that trickles in from being copied again and again.
        if !was_partial || rest.len() < length {
            partial = rest.into();
        }
        *self = Self::holding(Unfinished { partial, fragments });
        Ok(())
    }

    fn holding(held: Unfinished) -> Self {
        Self((!held.partial.is_empty() || held.fragments.is_some()).then(|| Box::new(held)))
    }
}

/// Takes a whole frame off the front of `bytes`, and unmasks it where it lies.
fn next_frame<'a>(
    bytes: &mut &'a mut [u8],
    limit: usize,
) -> Result<Option<(FrameHeader, &'a [u8])>, End> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let mut cursor = Cursor::new(&**bytes);
    let parsed = FrameHeader::parse(&mut cursor).map_err(|_| End::NotWebSocket)?;
    let Some((header, length)) = parsed else { return Ok(None) };
    let mask = header.mask.filter(|_| !(header.rsv1 || header.rsv2 || header.rsv3));
    let mask = mask.ok_or(End::NotWebSocket)?;
    match header.opcode {
        OpCode::Data(_) if length > limit as u64 => return Err(End::TooLarge),
        OpCode::Control(_) if length > MAX_CONTROL_BYTES || !header.is_final => {
            return Err(End::NotWebSocket);
        }
        _ => {}
    }
    let start = cursor.position() as usize;
    let end = start + length as usize;
    if bytes.len() < end {
        return Ok(None);
    }
    let (frame, rest) = std::mem::take(bytes).split_at_mut(end);
    *bytes = rest;
    let unmask = |word: &mut [u8]| word.iter_mut().zip(mask).for_each(|(byte, key)| *byte ^= key);
    let (words, tail) = frame[start..].as_chunks_mut::<4>();
    words.iter_mut().for_each(|word| unmask(word));
    unmask(tail);
    Ok(Some((header, &frame[start..])))
}

fn assemble(
    header: &FrameHeader,
    payload: &[u8],
    fragments: &mut Option<Vec<u8>>,
    each: &mut impl FnMut(Message),
) -> Result<(), End> {
    let text = |bytes| str::from_utf8(bytes).map(Message::Text).map_err(|_| End::NotUtf8);
    match (header.opcode, &mut *fragments) {
        (OpCode::Control(Control::Ping), _) => each(Message::Ping(payload)),
        (PONG, _) => {}
        (CLOSE, _) => return Err(read_close(payload)),
        (BINARY, None) => return Err(End::Binary),
        (TEXT, None) if header.is_final => each(text(payload)?),
        (TEXT, None) => *fragments = Some(payload.into()),
        (OpCode::Data(Data::Continue), Some(so_far)) => {
            so_far.extend_from_slice(payload);
            if header.is_final {
                each(text(so_far)?);
                *fragments = None;
            }
        }
        _ => return Err(End::NotWebSocket),
    }
    Ok(())
}

fn read_close(body: &[u8]) -> End {
    let Some((&status, reason)) = body.split_first_chunk() else {
        return if body.is_empty() { End::Closed(Status::NORMAL) } else { End::NotWebSocket };
    };
    let status = Status(u16::from_be_bytes(status));
    if !status.may_be_sent() {
        return End::NotWebSocket;
    }
    str::from_utf8(reason).map_or(End::NotUtf8, |_| End::Closed(status))
}

#[cfg(test)]
mod tests {
    use tungstenite::protocol::frame::Frame;

    use super::*;

    fn masked(frames: impl IntoIterator<Item = Frame>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for mut frame in frames {
            frame.header_mut().mask = Some([9, 200, 31, 77]);
            frame.format(&mut bytes).unwrap();
        }
        bytes
    }

    fn part(data: Data, bytes: &[u8], is_final: bool) -> Frame {
        Frame::message(bytes.to_vec(), OpCode::Data(data), is_final)
    }

    fn read(bytes: &[u8], piece: usize) -> Result<Vec<String>, End> {
        let mut unframer = Unframer::default();
        let mut messages = Vec::new();
        for piece in bytes.to_vec().chunks_mut(piece) {
            unframer.feed(piece, 300, |message| messages.push(format!("{message:?}")))?;
        }
        assert!(unframer.0.is_none());
        Ok(messages)
    }

    #[test]
    fn messages_are_the_same_however_the_bytes_are_cut() {
        let long = "x".repeat(300);
        let name = "李雷".as_bytes();
        let bytes = masked([
            part(Data::Text, long.as_bytes(), true),
            part(Data::Text, &name[..1], false),
            Frame::ping(vec![7]),
            Frame::pong(vec![8]),
            part(Data::Continue, &name[1..], true),
        ]);
        let expected = [Message::Text(&long), Message::Ping(&[7]), Message::Text("李雷")];
        let expected = expected.map(|message| format!("{message:?}")).to_vec();
        for piece in 1..=bytes.len() {
            assert_eq!(read(&bytes, piece).as_ref(), Ok(&expected), "in pieces of {piece}");
        }
    }

    #[test]
    fn a_message_that_is_too_long_is_refused_at_its_header() {
        let whole = masked([part(Data::Text, &[b'x'; 301], true)]);
        assert_eq!(read(&whole[..8], 1), Err(End::TooLarge));
        let halves = [Data::Text, Data::Continue].map(|data| part(data, &[b'x'; 151], false));
        assert_eq!(read(&masked(halves), 50), Err(End::TooLarge));
    }

    #[test]
    fn bad_framing_is_refused() {
        let mut unmasked = Vec::new();
        let mut compressed = part(Data::Text, b"x", true);
        frame(TEXT, b"x", &mut unmasked);
        compressed.header_mut().rsv1 = true;
        for bytes in [
            unmasked,
            masked([compressed]),
            masked([part(Data::Reserved(3), b"x", true)]),
            masked([part(Data::Continue, b"x", true)]),
            masked([part(Data::Text, b"x", false), part(Data::Text, b"x", true)]),
            masked([Frame::ping(vec![0; 126])]),
        ] {
            assert_eq!(read(&bytes, 64), Err(End::NotWebSocket), "{bytes:?}");
        }
    }
}
