//! The service, with its time and the requests that it holds.

use std::collections::BTreeMap;
use std::net::IpAddr;

use shindig_core::Millis;
use shindig_room_client::Service;
use shindig_room_client::service::{Checkpoint, PlayerId, RunResult, Socket, Ticket};
use shindig_room_client::wire::ServerMessage;
use tokio::sync::oneshot;

use super::RoomConfig;
use super::time::RoomTime;
use crate::{Clock, random_seed};

/// The room, from when it is loaded until it closes. Requests that it still holds are then dropped.
pub(super) struct Running {
    pub service: Service,
    pub time: RoomTime,
    clock: Clock,
    /// The requests that wait for their score to be committed.
    held: BTreeMap<Ticket, oneshot::Sender<ServerMessage>>,
    tickets: u64,
}

impl Running {
    pub fn new(
        clock: Clock,
        config: RoomConfig,
        checkpoint: Option<Checkpoint>,
        results: Vec<RunResult>,
    ) -> Self {
        let mut time = RoomTime::default();
        let now = time.read(clock.now(), clock.date());
        let service = Service::new(now, config, random_seed(), checkpoint, results);
        Self { service, time, clock, held: BTreeMap::new(), tickets: 0 }
    }

    fn now(&mut self) -> Millis {
        self.time.read(self.clock.now(), self.clock.date())
    }

    /// Lets time pass, and returns the snapshot for every socket if one is due.
    pub fn wake(&mut self) -> Option<String> {
        let now = self.now();
        self.service.wake(now)
    }

    /// Takes a socket's message, and returns any reply.
    pub fn message(&mut self, socket: &mut Socket, text: &str) -> Option<ServerMessage> {
        let now = self.now();
        self.service.message(now, socket, text)
    }

    /// Answers a POST, once any score in it is committed.
    pub fn request(
        &mut self,
        caller: (PlayerId, Option<IpAddr>),
        path: &str,
        body: &str,
        answer: oneshot::Sender<ServerMessage>,
    ) {
        let now = self.now();
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        match self.service.request_from(now, ticket, caller, path, body) {
            Some(reply) => drop(answer.send(reply)),
            None => drop(self.held.insert(ticket, answer)),
        }
    }

    /// Acknowledges the scores in the commit last taken.
    pub fn committed(&mut self) {
        let now = self.now();
        for ticket in self.service.committed(now) {
            if let Some(answer) = self.held.remove(&ticket) {
                drop(answer.send(ServerMessage::Submitted));
            }
        }
    }
}
