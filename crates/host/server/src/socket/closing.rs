//! The closing handshake. A Close is written only as its socket is let go, so there is never a
//! second, and nothing can follow it.

use std::io::{Read, Write};
use std::net::Shutdown;

use mio::net::TcpStream;
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::ConnectionId;
use socket2::SockRef;

use super::{Sockets, State};
use crate::budget::descriptors;
use crate::framing::{Status, TEXT, close_frame, frame};

/// Closing a socket with unread input resets it, which can destroy the goodbye in flight.
const LINGER: Millis = Millis::seconds(1);
const MAX_LINGERING: usize = 256;
/// The usual send buffer is small, and a burst of answers could leave no room in it for the Close.
const LAST_BUFFER_BYTES: usize = 128 << 10;

/// The status of the Close that follows a `bye`.
pub(super) fn status_of(why: &Rejection) -> Status {
    match ErrorCode::parse(&why.code) {
        Some(
            ErrorCode::Left
            | ErrorCode::Replaced
            | ErrorCode::Kicked
            | ErrorCode::SignedOut
            | ErrorCode::RoomClosed,
        ) => Status::NORMAL,
        Some(
            ErrorCode::Unavailable
            | ErrorCode::ServerFull
            | ErrorCode::RoomFull
            | ErrorCode::RateLimited,
        ) => Status::TRY_AGAIN_LATER,
        Some(ErrorCode::MessageTooLarge) => Status::TOO_BIG,
        _ => Status::POLICY_VIOLATION,
    }
}

impl Sockets {
    /// Has the next [`Self::write`] close a socket. If it was closing already, the first reason stands.
    pub fn close_with(&mut self, id: ConnectionId, status: Status) {
        let Some(socket) = self.queue(id) else { return };
        if !matches!(socket.state, State::Ending | State::Dismissed) {
            socket.status = status;
        }
        socket.state = State::Dismissed;
    }

    /// Has the next [`Self::write`] tell everyone that the server is going away.
    pub fn close_all(&mut self) {
        for id in (0..self.slots.len()).map(ConnectionId) {
            self.close_with(id, Status::GOING_AWAY);
        }
    }

    /// Says goodbye to a socket that was never let in.
    pub fn turn_away(&mut self, now: Millis, tcp: TcpStream, why: &Rejection) {
        let mut unsent = Vec::new();
        let goodbye = serde_json::json!({ "bye": why }).to_string();
        frame(TEXT, goodbye.as_bytes(), &mut unsent);
        self.send_last(now, tcp, unsent, status_of(why));
    }

    /// Lets a socket go, with a Close if it is owed one.
    pub(super) fn remove(&mut self, now: Millis, id: ConnectionId) {
        self.backlog.forget(id);
        self.quotas.get_mut(id.0).map(Option::take);
        let Some(mut socket) = self.slots[id.0].take() else { return };
        let is_owed_close = matches!(socket.state, State::Ending | State::Dismissed);
        if self.registry.deregister(&mut socket.tcp).is_ok() && is_owed_close {
            self.send_last(now, socket.tcp, socket.unsent, socket.status);
        }
    }

    pub(super) fn end_lingering(&mut self, now: Millis) {
        let excess = self.lingering.len().saturating_sub(MAX_LINGERING);
        let expired = self.lingering.partition_point(|&(until, _)| until <= now);
        self.lingering.drain(..excess.max(expired)).for_each(hang_up);
    }

    /// A client that has stopped reading gets what fits.
    fn send_last(&mut self, now: Millis, mut tcp: TcpStream, mut unsent: Vec<u8>, status: Status) {
        close_frame(status, &mut unsent);
        let written = tcp.write(&unsent).unwrap_or_default();
        if written < unsent.len() {
            drop(SockRef::from(&tcp).set_send_buffer_size(LAST_BUFFER_BYTES));
            drop(tcp.write(&unsent[written..]));
        }
        if tcp.shutdown(Shutdown::Write).is_err() || descriptors::is_reserved((&tcp).into()) {
            return hang_up((now, tcp));
        }
        self.lingering.push_back((now + LINGER, tcp));
    }
}

impl Drop for Sockets {
    fn drop(&mut self) {
        self.close_all();
        self.write(Millis::ZERO, |_, _| {});
        self.lingering.drain(..).for_each(hang_up);
    }
}

/// Takes the little that a client sends meanwhile, such as its own Close, so that it gets no reset.
fn hang_up((_, mut tcp): (Millis, TcpStream)) {
    drop(tcp.read(&mut [0; 4096]));
}
