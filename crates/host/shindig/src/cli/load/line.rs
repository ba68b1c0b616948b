//! One player's connection, through any number of sockets.

use std::io::ErrorKind;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use mio::{Interest, Registry, Token, net::TcpStream};
use serde_json::{Value, json};
use shindig_protocol::VERSION;
use tungstenite::{Message, WebSocket, protocol::Role};

use super::dial::{Dial, PATIENCE, small_buffers};

const FIRST_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Line {
    dial: Dial,
    hello: Value,
    token: Token,
    state: State,
    heard_at: Instant,
    has_pinged: bool,
}

enum State {
    Open(Box<WebSocket<TcpStream>>),
    Dialling(JoinHandle<Result<std::net::TcpStream>>),
    Closed,
}

impl Line {
    pub fn open(url: &str, join: &Value, registry: &Registry, token: Token) -> Result<Self> {
        let hello = json!({ "hello": { "protocol": VERSION, "join": join } });
        let dial = Dial::new(url)?;
        let heard_at = Instant::now();
        let mut line =
            Self { dial, hello, token, state: State::Closed, heard_at, has_pinged: false };
        let tcp = line.dial.open(FIRST_PATIENCE)?;
        line.greet(tcp, registry)?;
        Ok(line)
    }

    /// Without a socket, it is lost.
    pub fn send(&mut self, text: String) -> Result<()> {
        let State::Open(socket) = &mut self.state else { return Ok(()) };
        Ok(socket.send(text.into())?)
    }

    /// The next message that has come.
    pub fn read(&mut self) -> Result<Option<Message>> {
        let State::Open(socket) = &mut self.state else { return Ok(None) };
        match socket.read() {
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            message => {
                let message = message?;
                self.heard_at = Instant::now();
                self.has_pinged = false;
                Ok(Some(message))
            }
        }
    }

    pub fn close(&mut self) {
        self.state = State::Closed;
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open(_))
    }

    /// Starts on a new socket, and says since when the old one has been of no use.
    pub fn redial(&mut self) -> Result<Instant> {
        self.state = State::Dialling(self.dial.again()?);
        Ok(if self.has_pinged { self.heard_at } else { Instant::now() })
    }

    /// Takes up a new socket that is ready, and finds out whether a quiet one is dead.
    pub fn tend(&mut self, now: Instant, registry: &Registry) -> Result<()> {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Dialling(thread) if thread.is_finished() => {
                self.greet(thread.join().map_err(|_| anyhow!("dialling panicked"))??, registry)?;
            }
            state => self.state = state,
        }
        let quiet = now.saturating_duration_since(self.heard_at);
        if self.is_open() && quiet > PATIENCE {
            ensure!(quiet < 2 * PATIENCE, "the server went quiet");
            if !std::mem::replace(&mut self.has_pinged, true) {
                self.send(r#"{"ping":0}"#.into())?;
            }
        }
        Ok(())
    }

    fn greet(&mut self, tcp: std::net::TcpStream, registry: &Registry) -> Result<()> {
        let mut tcp = TcpStream::from_std(tcp);
        registry.register(&mut tcp, self.token, Interest::READABLE)?;
        let socket = WebSocket::from_raw_socket(tcp, Role::Client, Some(small_buffers()));
        self.state = State::Open(Box::new(socket));
        self.heard_at = Instant::now();
        self.has_pinged = false;
        let hello = self.hello.to_string();
        self.hello["hello"]["resuming"] = true.into();
        self.send(hello)
    }
}
