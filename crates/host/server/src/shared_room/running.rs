//! The service, shared by the requests, the socket loop and the keeper.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use mio::Waker;
use shindig_core::Millis;
use shindig_room_client::service::{Commit, PlayerId, Socket, Ticket};
use shindig_room_client::wire::ServerMessage;
use shindig_room_client::{Code, Service};
use tokio::sync::{Notify, oneshot, watch};

use super::time::RoomTime;
use crate::Clock;

pub(super) struct Desk {
    pub clock: Clock,
    /// Wakes the socket loop.
    pub waker: Waker,
    /// Tells the keeper that there is something to write, or that the room's time is ahead.
    pub unwritten: Notify,
    /// Tells the keeper that a request is waiting for the room to open.
    knock: Notify,
    /// Whether this process is running the room.
    is_open: watch::Sender<bool>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    service: Option<Service>,
    time: RoomTime,
    /// The requests that wait for their score to be committed.
    held: BTreeMap<Ticket, oneshot::Sender<ServerMessage>>,
    tickets: u64,
    /// When the socket loop means to wake, in the room's time, if it has sockets.
    alarm: Option<Millis>,
}

impl Desk {
    pub fn new(waker: Waker) -> Self {
        Self {
            clock: Clock::start(),
            waker,
            unwritten: Notify::new(),
            knock: Notify::new(),
            is_open: watch::Sender::new(false),
            state: Mutex::default(),
        }
    }

    /// Answers a POST, once the room is open and any score in it is committed.
    pub async fn request(
        &self,
        caller: (PlayerId, Option<IpAddr>),
        path: &str,
        body: &str,
    ) -> ServerMessage {
        if !self.is_open() {
            let mut opening = self.is_open.subscribe();
            self.knock.notify_one();
            drop(opening.wait_for(|is_open| *is_open).await);
        }
        let (answer, answered) = oneshot::channel();
        self.serve(|state, now| {
            state.tickets += 1;
            let ticket = Ticket(state.tickets);
            match state.service.as_mut()?.request_from(now, ticket, caller, path, body) {
                Some(reply) => answer.send(reply).ok(),
                None => state.held.insert(ticket, answer).map(drop),
            }
        });
        answered.await.unwrap_or_else(|_| Code::Unavailable.into())
    }

    /// Takes a socket's message, and returns any reply.
    pub fn message(&self, socket: &mut Socket, text: &str) -> Option<ServerMessage> {
        self.serve(|state, now| match &mut state.service {
            Some(service) => service.message(now, socket, text),
            None => Some(Code::Unavailable.into()),
        })
    }

    /// Lets time pass, and returns the snapshot for every socket if one is due.
    pub fn wake(&self) -> Option<String> {
        self.serve(|state, now| {
            state.alarm = None;
            state.service.as_mut()?.wake(now)
        })
    }

    /// When the socket loop should wake, by the steady clock. It is woken sooner if that time comes forward.
    pub fn set_alarm(&self) -> Option<Millis> {
        let mut state = self.lock();
        state.alarm = state.service.as_ref().and_then(Service::deadline);
        state.time.steady_at(state.alarm?)
    }

    /// Waits until a request is waiting for the room. An old knock does not count.
    pub async fn wanted(&self) {
        while self.is_open.receiver_count() == 0 {
            self.knock.notified().await;
        }
    }

    pub fn is_open(&self) -> bool {
        *self.is_open.borrow()
    }

    /// Whether the system's clock has been set well back since the room opened.
    pub fn is_ahead(&self) -> bool {
        self.lock().time.is_ahead()
    }

    /// Puts in a service that starts at the present date. It opens with its first commit.
    pub fn install(&self, start: impl FnOnce(Millis) -> Service) {
        let mut time = RoomTime::default();
        let service = Some(start(time.read(self.clock.now(), self.clock.date())));
        self.replace(State { service, time, ..State::default() });
    }

    /// Takes the service away.
    pub fn close(&self) {
        self.replace(State::default());
    }

    fn replace(&self, state: State) {
        *self.lock() = state;
        self.is_open.send_replace(false);
        drop(self.waker.wake());
    }

    pub fn take_commit(&self) -> Option<Commit> {
        self.lock().service.as_mut()?.take_commit()
    }

    /// Acknowledges the scores in the commit last taken.
    pub fn committed(&self) {
        let answers: Vec<_> = self.serve(|State { service, held, .. }, now| {
            let tickets = service.iter_mut().flat_map(|service| service.committed(now));
            tickets.filter_map(|ticket| held.remove(&ticket)).collect()
        });
        answers.into_iter().for_each(|answer| drop(answer.send(ServerMessage::Submitted)));
        self.is_open.send_replace(true);
    }

    /// Reads the clock under the lock, so that the service's time never goes back, and afterwards
    /// rouses whoever has been given work.
    fn serve<T>(&self, act: impl FnOnce(&mut State, Millis) -> T) -> T {
        let state = &mut *self.lock();
        let now = state.time.read(self.clock.now(), self.clock.date());
        let outcome = act(state, now);
        if let Some(service) = &state.service {
            if service.has_commit() || state.time.is_ahead() {
                self.unwritten.notify_one();
            }
            if state.alarm.take_if(|alarm| service.deadline() < Some(*alarm)).is_some() {
                drop(self.waker.wake());
            }
        }
        outcome
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
