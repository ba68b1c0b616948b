//! A thread that owns some sockets, and the state that they talk to.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Registry, Token, Waker};
use shindig_core::{ErrorCode, Millis, Rejection};
use tokio::sync::oneshot;

use crate::Clock;

/// A busy loop wakes no more often than this. Nine tenths of its work is the kernel's, and
/// waking once for many packets is what makes that cheap.
pub(crate) const WAKE_INTERVAL: Duration = Duration::from_millis(4);

pub(crate) const WAKER: Token = Token(usize::MAX);

pub(crate) const STOPPED: Rejection = ErrorCode::Unavailable.fixed("The server is stopping.");

/// What a loop runs. On each wake it reads, does the jobs that other threads have sent, and advances.
pub(crate) trait Handler: Send + 'static {
    /// When to wake, if nothing arrives first.
    fn deadline(&self) -> Option<Millis>;

    /// Reads the sockets that the poll found ready.
    fn read(&mut self, now: Millis, events: &Events);

    /// Runs what is due, and writes to the sockets.
    fn advance(&mut self, now: Millis);

    /// The wake that began at `now` took this long.
    fn measure(&mut self, _now: Millis, _work: Duration) {}

    /// The next [`Self::advance`] is the last.
    fn prepare_to_stop(&mut self) {}
}

type Call<H> = Box<dyn FnOnce(&mut H, Millis) + Send>;

enum Job<H> {
    Run(Call<H>),
    Stop,
}

/// The way to a loop from any other thread. The loop stops when this is dropped.
pub(crate) struct SocketLoop<H> {
    jobs: mpsc::Sender<Job<H>>,
    waker: Arc<Waker>,
}

impl<H: Handler> SocketLoop<H> {
    /// Starts a thread. The handler registers its sockets with the registry that it is given.
    pub fn spawn(
        name: String,
        clock: Clock,
        handler: impl FnOnce(Registry) -> H,
    ) -> io::Result<Self> {
        let poll = Poll::new()?;
        let waker = Arc::new(Waker::new(poll.registry(), WAKER)?);
        let handler = handler(poll.registry().try_clone()?);
        let (jobs, inbox) = mpsc::channel();
        let kept_waker = waker.clone();
        thread::Builder::new().name(name).spawn(move || {
            run(handler, poll, &inbox, clock);
            // A waker that is dropped takes back its last wake, which would be the one to stop.
            drop(kept_waker);
        })?;
        Ok(Self { jobs, waker })
    }
}

impl<H> SocketLoop<H> {
    /// Runs `job` on the loop's thread, without waiting for it.
    pub fn tell(&self, job: impl FnOnce(&mut H, Millis) + Send + 'static) {
        self.send(Job::Run(Box::new(job)));
    }

    /// Runs `job` on the loop's thread, and gives its answer.
    pub async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut H, Millis) -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, Rejection> {
        let (answer, answered) = oneshot::channel();
        self.tell(move |handler, now| drop(answer.send(job(handler, now))));
        answered.await.map_err(|_| STOPPED)?
    }

    /// Has the loop wake once more, and then drop its handler.
    pub fn stop(&self) {
        self.send(Job::Stop);
    }

    fn send(&self, job: Job<H>) {
        // Either fails only once the loop has stopped, and then the job's waiter hears of it.
        if self.jobs.send(job).is_ok() {
            let _ = self.waker.wake();
        }
    }
}

impl<H> Drop for SocketLoop<H> {
    fn drop(&mut self) {
        self.stop();
    }
}

fn run<H: Handler>(mut handler: H, mut poll: Poll, inbox: &mpsc::Receiver<Job<H>>, clock: Clock) {
    let mut events = Events::with_capacity(4096);
    let mut is_stopping = false;
    while !is_stopping {
        let timeout = handler.deadline().map(|due| Duration::from_millis((due - clock.now()).0));
        match poll.poll(&mut events, timeout) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other.expect("a loop can poll its own sockets"),
        }
        let woke = Instant::now();
        let now = clock.now();
        handler.read(now, &events);
        // Only the jobs that are there now, or a caller that asks again at once would stop time.
        let jobs: Vec<_> = inbox.try_iter().collect();
        for job in jobs {
            match job {
                Job::Run(job) => job(&mut handler, now),
                Job::Stop => is_stopping = true,
            }
        }
        if is_stopping {
            handler.prepare_to_stop();
        }
        handler.advance(now);
        let work = woke.elapsed();
        handler.measure(now, work);
        thread::sleep(WAKE_INTERVAL.saturating_sub(work));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Idle {
        _alive: mpsc::Sender<()>,
    }

    impl Handler for Idle {
        fn deadline(&self) -> Option<Millis> {
            None
        }

        fn read(&mut self, _: Millis, _: &Events) {}

        fn advance(&mut self, _: Millis) {}
    }

    #[test]
    fn a_loop_with_nothing_to_wake_for_ends_when_its_handle_is_dropped() {
        let (alive, ended) = mpsc::channel();
        for _ in 0..20 {
            let idle = |_| Idle { _alive: alive.clone() };
            drop(SocketLoop::spawn("idle".into(), Clock::start(), idle).unwrap());
        }
        drop(alive);
        let outcome = ended.recv_timeout(Duration::from_secs(60));
        assert_eq!(outcome, Err(mpsc::RecvTimeoutError::Disconnected));
    }
}
