//! Copies bytes between a player's socket and the node that has their room.

use std::io;
use std::net;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::thread::Thread;
use crate::socket_loop::WAKE_INTERVAL;

const BUFFER_BYTES: usize = 1024;

/// How long an end may go without reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(15);

/// Closing a socket with unread input resets it, which can destroy the goodbye in flight.
const LINGER: Duration = Duration::from_secs(1);

/// An upgraded socket, and what was read past its handshake.
type End = (net::TcpStream, Vec<u8>);

/// Threads that, like a shard, wake once for many packets. They stop when this is dropped.
pub(crate) struct Pipes {
    threads: Vec<Thread>,
    turn: AtomicUsize,
    /// Each pipe holds a receiver.
    open: watch::Sender<()>,
}

impl Pipes {
    pub(super) fn start(threads: NonZero<usize>) -> io::Result<Self> {
        let nap = || std::thread::sleep(WAKE_INTERVAL);
        let threads =
            (0..threads.get()).map(|number| Thread::start(format!("relay-{number}"), nap));
        let threads = threads.collect::<io::Result<_>>()?;
        Ok(Self { threads, turn: 0.into(), open: watch::Sender::new(()) })
    }

    /// How many sockets are being relayed.
    pub fn count(&self) -> usize {
        self.open.receiver_count()
    }

    /// Joins two sockets until either closes, or `cut` is ready.
    pub(super) fn join(&self, ends: [End; 2], cut: impl Future<Output = ()> + Send + 'static) {
        let open = self.open.subscribe();
        let thread = &self.threads[self.turn.fetch_add(1, Relaxed) % self.threads.len()];
        thread.tasks.spawn(async move {
            // A task of its own, so that it is not polled for every packet.
            let mut cuts = tokio::task::JoinSet::new();
            cuts.spawn(cut);
            let [(near, from_near), (far, from_far)] = ends;
            let mut near = TcpStream::from_std(near)?;
            let mut far = TcpStream::from_std(far)?;
            let (near_in, near_out) = near.split();
            let (far_in, far_out) = far.split();
            tokio::select! {
                () = pump(from_near, near_in, far_out) => {}
                () = pump(from_far, far_in, near_out) => {}
                _ = cuts.join_next() => {}
            }
            drop(open);
            io::Result::Ok(())
        });
    }
}

async fn pump(first: Vec<u8>, mut from: ReadHalf<'_>, mut to: WriteHalf<'_>) {
    let mut buffer = [0; BUFFER_BYTES];
    let mut bytes = &first[..];
    while let Ok(Ok(())) = timeout(WRITE_TIMEOUT, to.write_all(bytes)).await
        && let Ok(length @ 1..) = from.read(&mut buffer).await
    {
        bytes = &buffer[..length];
    }
    drop(to.shutdown().await);
    sleep(LINGER).await;
}
