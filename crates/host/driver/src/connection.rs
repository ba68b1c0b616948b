//! A client joined to its socket and to the system's clock.

use std::collections::VecDeque;
use std::io;
use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::{Registry, Token};
use serde_json::Value;
use shindig_client::{Client, ClientCode, Event, Output};
use shindig_core::{ErrorCode, Millis};
use tungstenite::http::StatusCode;
use tungstenite::{Error, Message};

use crate::endpoint::Endpoint;
use crate::socket::{Arrival, Socket};

/// A [`Client`] on a socket that never blocks, except to look up a host's name.
///
/// Call [`Self::poll`] until it gives `None`, whenever [`mio`] reports its token, at its
/// [`Self::wake_at`], and after [`Self::act`].
pub struct Connection {
    /// Where the next socket goes.
    pub endpoint: Endpoint,
    client: Client,
    socket: Socket,
    events: VecDeque<Event>,
    registry: Arc<Registry>,
    token: Token,
    /// The client's time zero.
    origin: Instant,
}

impl Deref for Connection {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Connection {
    /// Starts to dial. `join` is what the kind of room asks of a visitor.
    ///
    /// # Errors
    /// If the operating system gives no random number.
    pub fn new(
        endpoint: impl Into<Endpoint>,
        join: Value,
        registry: Arc<Registry>,
        token: Token,
    ) -> io::Result<Self> {
        let tab = getrandom::u32().map_err(|error| io::Error::other(error.to_string()))?;
        let mut connection = Self {
            endpoint: endpoint.into(),
            client: Client::new(Millis::ZERO, tab, join),
            socket: Socket::Closed,
            events: VecDeque::new(),
            registry,
            token,
            origin: Instant::now(),
        };
        connection.flush();
        Ok(connection)
    }

    /// The time on the client's own clock.
    pub fn now(&self) -> Millis {
        Millis(self.origin.elapsed().as_millis() as u64)
    }

    /// When to poll even if the socket has nothing.
    pub fn wake_at(&self) -> Option<Instant> {
        if !self.events.is_empty() {
            return Some(self.origin);
        }
        self.origin.checked_add(Duration::from_millis(self.client.deadline()?.0))
    }

    /// Calls the client with the present time, and does what it then asks for.
    pub fn act<T>(&mut self, call: impl FnOnce(&mut Client, Millis) -> T) -> T {
        let now = self.now();
        let result = call(&mut self.client, now);
        self.flush();
        result
    }

    /// The next event. No message is read while an earlier one's events are waiting.
    pub fn poll(&mut self) -> Option<Event> {
        while self.events.is_empty() {
            let arrival = self.socket.read((&self.registry, self.token));
            let now = self.now();
            match arrival {
                Ok(Some(arrival)) => self.deliver(now, arrival),
                Ok(None) if self.deadline().is_some_and(|due| due <= now) => {
                    self.client.advance(now)
                }
                Ok(None) => break,
                Err(error) => self.fail(&error),
            }
            self.flush();
        }
        self.events.pop_front()
    }

    fn deliver(&mut self, now: Millis, arrival: Arrival) {
        // A malformed message closes the client, which says so in an event.
        match arrival {
            Arrival::Opened(response) => {
                self.endpoint.keep_cookies(&response);
                self.client.opened();
            }
            Arrival::Message(Message::Text(text)) => {
                _ = self.client.receive_text(now, text.as_ref())
            }
            Arrival::Message(Message::Binary(bytes)) => _ = self.client.receive_binary(now, &bytes),
            Arrival::Message(Message::Close(_)) => self.fail(&Error::ConnectionClosed),
            Arrival::Message(_) => {}
        }
    }

    fn flush(&mut self) {
        while let Some(output) = self.client.poll() {
            match output {
                Output::Dial => {
                    let dial = |request| Socket::dial(request, (&self.registry, self.token));
                    match self.endpoint.request().and_then(dial) {
                        Ok(socket) => self.socket = socket,
                        Err(error) => self.fail(&error),
                    }
                }
                Output::Send(text) => self.socket.send(text),
                Output::HangUp => self.socket.close(),
                Output::Event(event) => self.events.push_back(event),
            }
        }
    }

    /// Closes the client if dialling again would meet the same error.
    fn fail(&mut self, error: &Error) {
        let message = format!("The socket to {} failed: {error}.", self.endpoint.url);
        match error {
            Error::Http(response) if is_final(response.status()) => {
                let body = response.body().as_deref().unwrap_or_default();
                let told = serde_json::from_slice(body).ok();
                self.client
                    .close(told.unwrap_or_else(|| ErrorCode::InvalidRequest.because(message)));
            }
            Error::Url(_) | Error::HttpFormat(_) => {
                self.client.close(ErrorCode::InvalidRequest.because(message));
            }
            _ => self.client.lost(self.now(), ClientCode::Offline.because(message)),
        }
    }
}

fn is_final(status: StatusCode) -> bool {
    let is_passing = [StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS].contains(&status);
    !is_passing && !status.is_server_error()
}
