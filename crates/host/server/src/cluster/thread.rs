//! A thread for tasks that must not queue behind HTTP.

use std::io;

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

/// It stops, with its tasks, when this is dropped.
pub(super) struct Thread {
    pub tasks: Handle,
    _running: oneshot::Sender<()>,
}

impl Thread {
    /// `on_idle` runs whenever the tasks have nothing more to do.
    pub fn start(name: String, on_idle: fn()) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().on_thread_park(on_idle).build()?;
        let tasks = runtime.handle().clone();
        let (running, stopped) = oneshot::channel();
        std::thread::Builder::new().name(name).spawn(move || runtime.block_on(stopped))?;
        Ok(Self { tasks, _running: running })
    }
}
