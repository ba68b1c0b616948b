//! One member, with calls that block.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};
use serde::Serialize;
use serde_json::Value;
use shindig_client::{Client, Event, RequestId, Status};
use shindig_core::Millis;

use crate::connection::Connection;
use crate::endpoint::Endpoint;
use crate::error::Error;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const EVENTS_KEPT: usize = 1024;

/// One member of a room, whose documents are read through [`Client`]'s methods.
///
/// It has no thread, so it reads, pings and reconnects only during a call that waits. A server
/// drops a member who has been silent for 12 s, and the next such call brings them back.
pub struct Driver {
    /// How long a call waits, through any reconnects. It starts at 30 s.
    pub timeout: Duration,
    connection: Connection,
    poll: Poll,
    readiness: Events,
    /// The events that came during other calls than `next_event`.
    backlog: VecDeque<Event>,
}

impl Deref for Driver {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

impl Driver {
    /// Connects, and waits until the room has let the member in. `join` is what the kind of room
    /// asks of a visitor.
    ///
    /// # Errors
    /// If the visitor is turned away, or no server answers in time.
    pub fn join(endpoint: impl Into<Endpoint>, join: Value) -> Result<Self, Error> {
        let poll = Poll::new()?;
        let registry = Arc::new(poll.registry().try_clone()?);
        let mut driver = Self {
            timeout: DEFAULT_TIMEOUT,
            connection: Connection::new(endpoint, join, registry, Token(0))?,
            poll,
            readiness: Events::with_capacity(1),
            backlog: VecDeque::new(),
        };
        driver.wait_until(|client| *client.status() == Status::Online)?;
        Ok(driver)
    }

    /// Gives up the socket, dials `url` as the same member, and waits until they are back in.
    ///
    /// # Errors
    /// As [`Self::join`].
    pub fn reconnect(&mut self, url: impl Into<String>) -> Result<(), Error> {
        self.connection.endpoint.url = url.into();
        self.act(Client::reconnect);
        self.wait_until(|client| *client.status() == Status::Online)
    }

    /// Sends the game an action, and waits until it is stored.
    ///
    /// # Errors
    /// If it is refused, or has no answer in time. In the second case it may still apply.
    pub fn send(&mut self, action: impl Serialize) -> Result<(), Error> {
        let id = self.act(|client, now| client.send(now, action));
        self.answer(id)
    }

    /// As [`Self::send`], for the room.
    ///
    /// # Errors
    /// As [`Self::send`].
    pub fn command(&mut self, command: impl Serialize) -> Result<(), Error> {
        let id = self.act(|client, now| client.command(now, command));
        self.answer(id)
    }

    /// Says how the controls are held now. It does not wait.
    pub fn steer(&mut self, heading: impl Serialize) {
        self.act(|client, now| client.steer(now, heading));
    }

    /// Calls the client with the present time, as to send something without waiting for its answer.
    pub fn act<T>(&mut self, call: impl FnOnce(&mut Client, Millis) -> T) -> T {
        self.connection.act(call)
    }

    /// Waits until `holds`.
    ///
    /// # Errors
    /// If the client closes first, or the time runs out.
    pub fn wait_until(&mut self, mut holds: impl FnMut(&Client) -> bool) -> Result<(), Error> {
        let began = Instant::now();
        while !holds(self) {
            if let Status::Closed(why) = self.status() {
                return Err(Error::Closed(why.clone()));
            }
            let event = self.read_in_time(began)?;
            self.keep(event);
        }
        Ok(())
    }

    /// The next event, or `None` if there is none within `timeout`. The latest 1,024 that came
    /// during other calls are given first.
    ///
    /// # Errors
    /// If the client has closed, and all its events have been given.
    pub fn next_event(&mut self, timeout: Duration) -> Result<Option<Event>, Error> {
        match self.backlog.pop_front() {
            Some(event) => Ok(Some(event)),
            None => self.read(timeout),
        }
    }

    fn answer(&mut self, id: RequestId) -> Result<(), Error> {
        let began = Instant::now();
        loop {
            match self.read_in_time(began)? {
                Event::Answered(answered, answer) if answered == id => {
                    return answer.map_err(Error::Refused);
                }
                event => self.keep(event),
            }
        }
    }

    fn keep(&mut self, event: Event) {
        if self.backlog.len() == EVENTS_KEPT {
            self.backlog.pop_front();
        }
        self.backlog.push_back(event);
    }

    /// The next event for a call that `began` then. A stream of frames must not keep it going.
    fn read_in_time(&mut self, began: Instant) -> Result<Event, Error> {
        let event = match self.timeout.checked_sub(began.elapsed()) {
            Some(left) => self.read(left)?,
            None => None,
        };
        event.ok_or_else(|| Error::TimedOut(self.status().clone()))
    }

    fn read(&mut self, timeout: Duration) -> Result<Option<Event>, Error> {
        let began = Instant::now();
        loop {
            if let Some(event) = self.connection.poll() {
                return Ok(Some(event));
            }
            if let Status::Closed(why) = self.status() {
                return Err(Error::Closed(why.clone()));
            }
            let Some(left) = timeout.checked_sub(began.elapsed()) else { return Ok(None) };
            let until_due = self.wake_at().map(|due| due.saturating_duration_since(Instant::now()));
            match self.poll.poll(&mut self.readiness, Some(left.min(until_due.unwrap_or(left)))) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                polled => polled?,
            }
        }
    }
}
