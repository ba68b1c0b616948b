//! One thread that owns some rooms and all of their sockets.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token, Waker, net::TcpStream};
use shindig_core::{ErrorCode, Millis, Rejection};
use shindig_hub::{ConnectionId, Hub, HubConfig};
use shindig_lobby::{PlayerId, Room, RoomCode};
use tokio::sync::oneshot;

use crate::Clock;
use crate::address::Address;
use crate::budget::{Pass, Sponsor};
use crate::metrics::Metrics;
use crate::socket::{Change, Incoming, Sockets};
use crate::storage::intake::Intake;
use crate::strain::Strain;

/// A busy shard wakes no more often than this. Nine tenths of its work is the kernel's, and
/// waking once for many packets is what makes that cheap.
pub(crate) const WAKE_INTERVAL: Duration = Duration::from_millis(4);

pub(crate) const WAKER: Token = Token(usize::MAX);

pub(crate) const STOPPED: Rejection = ErrorCode::Unavailable.fixed("The server is stopping.");

type Job = Box<dyn FnOnce(&mut Shard, Millis) + Send>;

/// The way to a shard from any other thread. The shard stops when this is dropped.
pub(crate) struct ShardHandle {
    jobs: mpsc::Sender<Job>,
    waker: Waker,
    load: Arc<Mutex<Load>>,
}

/// A visitor whose socket may go to a room.
pub(crate) struct Ticket {
    pub code: RoomCode,
    pub player: PlayerId,
    pub address: Address,
    pub pass: Option<Pass>,
}

/// How a shard stood after its last wake.
#[derive(Default)]
pub(crate) struct Load {
    pub is_full: bool,
    pub strain: Strain,
}

impl ShardHandle {
    pub fn spawn(
        number: usize,
        config: HubConfig,
        clock: Clock,
        intake: Intake,
        metrics: Metrics,
    ) -> io::Result<Self> {
        let (poll, (jobs, inbox)) = (Poll::new()?, mpsc::channel());
        let waker = Waker::new(poll.registry(), WAKER)?;
        let sockets = Sockets::new(poll.registry().try_clone()?, config.message_bytes);
        let hub = Hub::new(config);
        let load = Arc::<Mutex<Load>>::default();
        let shard = Shard { hub, sockets, intake, metrics, load: load.clone(), is_stopping: false };
        let thread = thread::Builder::new().name(format!("shard-{number}"));
        thread.spawn(move || shard.run(poll, &inbox, clock))?;
        Ok(Self { jobs, waker, load })
    }

    pub fn load(&self) -> MutexGuard<'_, Load> {
        self.load.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `job` on the shard's thread, without waiting for it.
    pub fn tell(&self, job: impl FnOnce(&mut Shard, Millis) + Send + 'static) {
        // Either fails only once the shard has stopped, and then the job's waiter hears of it.
        if self.jobs.send(Box::new(job)).is_ok() {
            let _ = self.waker.wake();
        }
    }

    /// Runs `job` on the shard's thread, and gives its answer.
    pub async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Shard, Millis) -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, Rejection> {
        let (answer, answered) = oneshot::channel();
        self.tell(move |shard, now| drop(answer.send(job(shard, now))));
        answered.await.map_err(|_| STOPPED)?
    }

    /// Has the shard hand every room to storage, and end.
    pub fn stop(&self) {
        self.tell(|shard, _| {
            shard.hub.save_all();
            shard.is_stopping = true;
        });
    }
}

impl Drop for ShardHandle {
    fn drop(&mut self) {
        self.stop();
    }
}

pub(crate) struct Shard {
    pub hub: Hub,
    sockets: Sockets,
    intake: Intake,
    metrics: Metrics,
    load: Arc<Mutex<Load>>,
    is_stopping: bool,
}

impl Shard {
    /// Takes on a new room.
    pub fn host(
        &mut self,
        now: Millis,
        code: RoomCode,
        room: Box<dyn Room>,
        sponsor: Sponsor,
    ) -> Result<(), Rejection> {
        self.hub.host(now, code, room)?;
        self.intake.assign(now, &mut self.hub, code, sponsor);
        Ok(())
    }

    /// Takes over an upgraded socket, or says why not and closes it.
    pub fn adopt(
        &mut self,
        now: Millis,
        tcp: TcpStream,
        already_read: Vec<u8>,
        ticket: Result<Ticket, Rejection>,
    ) {
        let opened = ticket.and_then(|Ticket { code, player, address, pass }| {
            self.intake.admit(now, &mut self.hub, code, address)?;
            Ok((self.hub.open(now, code, player)?, pass))
        });
        match opened {
            Ok((id, pass)) => match self.sockets.insert(now, id, tcp, already_read, pass) {
                Ok(()) => self.sockets.read_first(now, id, hear(&mut self.hub, now)),
                Err(_) => self.hub.closed(now, id),
            },
            Err(why) => {
                self.metrics.count_refusal(&why);
                self.sockets.turn_away(now, tcp, &why);
            }
        }
    }

    fn run(mut self, mut poll: Poll, inbox: &mpsc::Receiver<Job>, clock: Clock) {
        let mut events = Events::with_capacity(4096);
        while !self.is_stopping {
            let due = self.hub.deadline();
            let deadline = Millis::earliest([due, self.sockets.deadline()]);
            let timeout = deadline.map(|due| Duration::from_millis((due - clock.now()).0));
            match poll.poll(&mut events, timeout) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other.expect("a shard can poll its own sockets"),
            }
            let woke = Instant::now();
            let now = clock.now();
            self.sockets.note(now, &events, |id| self.hub.rests_until(id));
            self.sockets.read(now, hear(&mut self.hub, now));
            // Only the jobs that are there now, or a caller that asks again at once would stop time.
            inbox.try_iter().collect::<Vec<_>>().into_iter().for_each(|job| job(&mut self, now));
            self.hub.advance(now, &mut self.sockets);
            self.write(now);
            self.intake.collect(now, &mut self.hub);
            let work = woke.elapsed();
            self.take_stock(now, due, work);
            thread::sleep(WAKE_INTERVAL.saturating_sub(work));
        }
    }

    fn take_stock(&self, now: Millis, due: Option<Millis>, work: Duration) {
        // Zero is work left over, and not a timer.
        if let Some(due) = due.filter(|&due| Millis::ZERO < due && due <= now) {
            self.metrics.tick_lateness.observe((now - due).0 as f64 / 1000.0);
        }
        let mut load = self.load.lock().unwrap_or_else(PoisonError::into_inner);
        load.is_full = self.hub.is_full();
        load.strain.note(now, work);
    }

    fn write(&mut self, now: Millis) {
        self.sockets.write(now, |id, change| match change {
            Change::Stalled(stalled) => self.hub.set_stalled(now, id, stalled),
            Change::Closed => self.hub.closed(now, id),
        });
    }
}

fn hear(hub: &mut Hub, now: Millis) -> impl FnMut(&mut Sockets, ConnectionId, Incoming) {
    move |sockets, id, incoming| match incoming {
        Incoming::Text(at, text) => hub.receive(at, id, text, sockets),
        Incoming::TooLarge => hub.expel(now, id, &hub.config().too_large(), sockets),
        Incoming::Fault(why) => hub.expel(now, id, &why, sockets),
    }
}
