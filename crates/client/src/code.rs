//! The refusals that come from the client, and never from a server.

shindig_core::codes! {
    /// The client's own reasons to give a request up.
    pub enum ClientCode {
        /// The request's phase passed while it waited for a socket, for a pause to end or for its turn.
        TooLate = "TOO_LATE",
        /// The socket is lost, or too many requests are waiting for a new one.
        Offline = "OFFLINE",
    }
}
