//! The rooms of one socket loop, and their sockets.

use std::io;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mio::{Events, net::TcpStream};
use shindig_core::{Millis, Rejection};
use shindig_hub::{ConnectionId, Hub, HubConfig};
use shindig_lobby::{PlayerId, Room, RoomCode};

use crate::Clock;
use crate::address::Address;
use crate::budget::{SocketQuota, Sponsor};
use crate::metrics::Metrics;
use crate::socket::{Incoming, Sockets, WriteEvent};
use crate::socket_loop::{Handler, SocketLoop};
use crate::storage::intake::Intake;
use crate::strain::Strain;

/// The way to a shard from any other thread. Once stopped or dropped, the shard hands every room to
/// storage and ends.
pub(crate) struct ShardHandle {
    socket_loop: SocketLoop<Shard>,
    load: Arc<Mutex<Load>>,
}

/// A visitor whose socket may go to a room.
pub(crate) struct Visitor {
    pub code: RoomCode,
    pub player: PlayerId,
    pub address: Address,
    pub quota: Option<SocketQuota>,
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
        let load = Arc::<Mutex<Load>>::default();
        let shard = |registry| Shard {
            sockets: Sockets::new(registry, config.message_bytes),
            hub: intake.hub(config),
            intake,
            metrics,
            load: load.clone(),
        };
        let socket_loop = SocketLoop::spawn(format!("shard-{number}"), clock, shard)?;
        Ok(Self { socket_loop, load })
    }

    pub fn load(&self) -> MutexGuard<'_, Load> {
        self.load.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deref for ShardHandle {
    type Target = SocketLoop<Shard>;

    fn deref(&self) -> &Self::Target {
        &self.socket_loop
    }
}

pub(crate) struct Shard {
    pub hub: Hub,
    sockets: Sockets,
    intake: Intake,
    metrics: Metrics,
    load: Arc<Mutex<Load>>,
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
        visitor: Result<Visitor, Rejection>,
    ) {
        let opened = visitor.and_then(|Visitor { code, player, address, quota }| {
            self.intake.admit(now, &mut self.hub, code, address)?;
            Ok((self.hub.open(now, code, player)?, quota))
        });
        match opened {
            Ok((id, quota)) => match self.sockets.insert(now, id, tcp, already_read, quota) {
                Ok(()) => self.sockets.read_first(now, id, receive(&mut self.hub, now)),
                Err(_) => self.hub.closed(now, id),
            },
            Err(why) => {
                self.metrics.count_refusal(&why);
                self.sockets.turn_away(now, tcp, &why);
            }
        }
    }
}

impl Handler for Shard {
    fn deadline(&self) -> Option<Millis> {
        Millis::earliest([self.hub.deadline(), self.sockets.deadline()])
    }

    fn read(&mut self, now: Millis, events: &Events) {
        // Zero is work left over, and not a timer.
        if let Some(due) = self.hub.deadline().filter(|&due| Millis::ZERO < due && due <= now) {
            self.metrics.tick_lateness.observe((now - due).0 as f64 / 1000.0);
        }
        self.sockets.note(now, events, |id| self.hub.rests_until(id));
        self.sockets.read(now, receive(&mut self.hub, now));
    }

    fn advance(&mut self, now: Millis) {
        self.hub.advance(now, &mut self.sockets);
        self.sockets.write(now, |id, event| match event {
            WriteEvent::Stalled(stalled) => self.hub.set_stalled(now, id, stalled),
            WriteEvent::Closed => self.hub.closed(now, id),
        });
        self.intake.collect(now, &mut self.hub);
    }

    fn measure(&mut self, now: Millis, work: Duration) {
        let mut load = self.load.lock().unwrap_or_else(PoisonError::into_inner);
        load.is_full = self.hub.is_full();
        load.strain.note(now, work);
    }

    fn prepare_to_stop(&mut self) {
        self.hub.save_all();
    }
}

fn receive(hub: &mut Hub, now: Millis) -> impl FnMut(&mut Sockets, ConnectionId, Incoming) {
    move |sockets, id, incoming| match incoming {
        Incoming::Text(text) => hub.receive(now, id, text, sockets),
        Incoming::TooLarge => hub.expel(now, id, &hub.config().too_large(), sockets),
        Incoming::Fault(why) => hub.expel(now, id, &why, sockets),
    }
}
