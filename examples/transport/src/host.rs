//! One task owns the hub. It tells the hub what happened and what the time is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use shindig_core::{Millis, Rejection};
use shindig_hub::{ConnectionId, Hub, HubConfig, Wire};
use shindig_lobby::{Party, PlayerId, RoomCode, Services};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

/// What a socket's task reports.
pub enum Event {
    Open(Visitor, oneshot::Sender<Result<ConnectionId, Rejection>>),
    Text(ConnectionId, Utf8Bytes),
    Closed(ConnectionId),
}

/// Who is asking for which room, and where their messages go.
pub struct Visitor {
    pub code: RoomCode,
    pub player: PlayerId,
    pub queue: mpsc::Sender<Message>,
}

pub async fn run(services: Services, mut events: mpsc::Receiver<Event>) {
    let services = Arc::new(services);
    let mut hub = Hub::new(HubConfig::default());
    let mut queues = Queues::default();
    let started = Instant::now();
    loop {
        let deadline = hub.deadline().map(|due| started + Duration::from_millis(due.0));
        let event = tokio::select! {
            Some(event) = events.recv() => Some(event),
            () = sleep_until(deadline.unwrap_or(started)), if deadline.is_some() => None,
            else => return,
        };
        let now = Millis(started.elapsed().as_millis() as u64);
        match event {
            Some(Event::Open(visitor, answer)) => {
                let opened = open(&mut hub, now, &visitor, &services);
                if let Ok(id) = opened {
                    queues.0.insert(id, visitor.queue);
                }
                answer.send(opened).ok();
            }
            Some(Event::Text(id, text)) => hub.receive(now, id, &text, &mut queues),
            Some(Event::Closed(id)) => {
                queues.close(id);
                hub.closed(now, id);
            }
            None => {}
        }
        hub.advance(now, &mut queues);
        // A server with a database would store each checkpoint first.
        for checkpoint in Vec::from_iter(hub.take_checkpoints()) {
            hub.committed(checkpoint.code, checkpoint.revision);
        }
    }
}

/// The first visitor to a code opens a party under it.
fn open(
    hub: &mut Hub,
    now: Millis,
    visitor: &Visitor,
    services: &Arc<Services>,
) -> Result<ConnectionId, Rejection> {
    if hub.room(visitor.code).is_none() {
        let party = Party::new(visitor.code, services.clone());
        hub.host(now, visitor.code, Box::new(party))?;
    }
    hub.open(now, visitor.code, visitor.player.clone())
}

/// The way to each socket's task. Dropping a queue closes its socket.
#[derive(Default)]
struct Queues(BTreeMap<ConnectionId, mpsc::Sender<Message>>);

impl Queues {
    /// A client that lets its queue fill is dropped. It gets a snapshot when it comes back.
    fn send(&mut self, to: ConnectionId, message: Message) {
        if self.0.get(&to).is_some_and(|queue| queue.try_send(message).is_err()) {
            self.close(to);
        }
    }
}

impl Wire for Queues {
    fn text(&mut self, to: ConnectionId, message: &[u8]) {
        self.send(to, Message::text(str::from_utf8(message).expect("JSON is UTF-8")));
    }

    fn binary(&mut self, to: ConnectionId, message: &[u8]) {
        self.send(to, Message::binary(message.to_vec()));
    }

    fn close(&mut self, connection: ConnectionId) {
        self.0.remove(&connection);
    }
}
