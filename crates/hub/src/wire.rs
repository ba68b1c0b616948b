//! The hub's way out.

use shindig_core::Rejection;

/// One connection. It is small and dense, so it can index a list; the hub reuses it only after
/// [`Hub::closed`](crate::Hub::closed).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub usize);

/// Takes the hub's messages, in order. A transport buffers them and writes each socket once.
pub trait Wire {
    /// A JSON message.
    fn text(&mut self, to: ConnectionId, message: &[u8]);
    /// A frame.
    fn binary(&mut self, to: ConnectionId, message: &[u8]);
    /// Nothing more will be sent. Close the socket, then call [`Hub::closed`](crate::Hub::closed).
    fn close(&mut self, connection: ConnectionId);
    /// As [`Self::close`], for a transport that can say why. The `bye` has been sent already.
    fn close_because(&mut self, connection: ConnectionId, _why: &Rejection) {
        self.close(connection);
    }
}
