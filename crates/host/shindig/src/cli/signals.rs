//! Being asked to stop.

use std::thread::{self, JoinHandle};

use anyhow::Result;
use shindig_server::Server;

/// How the process was asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Stop,
    /// The terminal has gone. It is often said twice, so it does not count as asking again.
    HangUp,
    /// The system will end the process within seconds.
    Hurry,
}

/// Listens from now on, so that a signal during the start is not fatal.
#[cfg(unix)]
pub(super) fn stop_requested() -> Result<impl Future<Output = Request>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Once heard, a limit on file size is a write error like a full disk, and not the end.
    const FILE_TOO_LARGE: i32 = 25;
    drop(signal(SignalKind::from_raw(FILE_TOO_LARGE))?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = (!*IGNORES_HANG_UPS).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Request::Stop,
            _ = terminate.recv() => Request::Stop,
            Some(()) = async { hang_up.as_mut()?.recv().await } => Request::HangUp,
        }
    })
}

/// As under `nohup`, which listening would undo. Safe Rust cannot ask the system, but a child
/// inherits what is ignored, and so outlives a signal to itself.
#[cfg(unix)]
static IGNORES_HANG_UPS: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
});

/// Listens from now on, so that a signal during the start is not fatal.
#[cfg(windows)]
pub(super) fn stop_requested() -> Result<impl Future<Output = Request>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};

    // Tokio holds the process open only while there is a listener, so these stay for the last save.
    std::mem::forget((ctrl_close()?, ctrl_logoff()?, ctrl_shutdown()?));
    let mut interrupt = ctrl_c()?;
    let mut pause_key = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut log_off = ctrl_logoff()?;
    let mut shut_down = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Request::Stop,
            _ = pause_key.recv() => Request::Stop,
            _ = close.recv() => Request::Hurry,
            _ = log_off.recv() => Request::Hurry,
            _ = shut_down.recv() => Request::Hurry,
        }
    })
}

/// The same for a command that has no runtime: the thread finishes when it is asked.
pub(super) fn watch_for_stop() -> Result<JoinHandle<()>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let requested = runtime.block_on(async { stop_requested() })?;
    Ok(thread::spawn(move || _ = runtime.block_on(requested)))
}

/// Once asked to stop, lets running rounds finish, unless there is no time or it is asked again.
pub(super) async fn drain(server: &Server, first: impl Future<Output = Request>) -> Result<()> {
    if first.await == Request::Hurry {
        return Ok(());
    }
    tokio::select! {
        // Listening comes first, so that no request is missed once the drain has shown.
        biased;
        asked = asked_again() => asked,
        () = server.drain() => Ok(()),
    }
}

async fn asked_again() -> Result<()> {
    while stop_requested()?.await == Request::HangUp {}
    Ok(())
}
