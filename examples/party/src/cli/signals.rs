//! Being asked to stop.

use std::thread::{self, JoinHandle};

use anyhow::Result;
use shindig_server::Server;

/// Listens from now on, so that a signal during the start is not fatal.
pub(super) fn stop_requested() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        // Once heard, a limit on file size is a write error like a full disk, and not the end.
        const FILE_TOO_LARGE: i32 = 25;
        drop(signal(SignalKind::from_raw(FILE_TOO_LARGE))?);
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// The same for a command that has no runtime: the thread finishes when it is asked.
pub(super) fn watch_for_stop() -> Result<JoinHandle<()>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let requested = runtime.block_on(async { stop_requested() })?;
    Ok(thread::spawn(move || runtime.block_on(requested)))
}

/// Once asked to stop, lets running rounds finish, unless asked again.
pub(super) async fn drain(server: &Server, first_request: impl Future<Output = ()>) -> Result<()> {
    first_request.await;
    let second_request = stop_requested()?;
    tokio::select! {
        () = server.drain() => {}
        () = second_request => {}
    }
    Ok(())
}
