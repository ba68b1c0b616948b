//! Keeps some file descriptors from sockets, for health checks, pages and the database.

use shindig_core::{ErrorCode, Rejection};
use socket2::SockRef;

use crate::logging::Seldom;

/// An eighth of them is kept, up to this many.
#[cfg(unix)]
const MOST_RESERVED: usize = 1024;

/// How many the process may have open. It can be changed while it runs.
#[cfg(unix)]
fn limit() -> usize {
    let limit = rlimit::Resource::NOFILE.get_soft().unwrap_or(rlimit::INFINITY);
    limit.try_into().unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn limit() -> usize {
    usize::MAX
}

/// The most for HTTP connections, or for one address's sockets to rooms or to the shared room.
/// One address that fills all three leaves some for others.
pub(crate) fn share() -> usize {
    limit() / 4
}

/// Whether a socket has one of the last descriptors. Unix gives out the lowest that is free, so
/// this counts all that the process has open, the host program's too.
#[cfg(unix)]
pub(crate) fn is_reserved(socket: SockRef) -> bool {
    let limit = limit();
    let number = std::os::fd::AsRawFd::as_raw_fd(&*socket) as usize;
    number >= limit - (limit / 8).min(MOST_RESERVED)
}

#[cfg(not(unix))]
pub(crate) fn is_reserved(_: SockRef) -> bool {
    false
}

/// Refuses to keep such a socket.
pub(crate) fn check(socket: SockRef) -> Result<(), Rejection> {
    static WARNING: Seldom = Seldom::new();
    if !is_reserved(socket) {
        return Ok(());
    }
    if WARNING.is_due() {
        tracing::error!(
            limit = limit(),
            "sockets are being refused; raise the limit on open files"
        );
    }
    Err(ErrorCode::Unavailable.fixed("The server has too many connections. Try again soon."))
}
