//! One WebSocket that never blocks, from dialling to closing.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, ToSocketAddrs};

use mio::{Interest, Registry, Token, net::TcpStream};
use tungstenite::client::client_with_config;
use tungstenite::error::UrlError;
use tungstenite::handshake::client::{ClientHandshake, Request, Response};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, Result, WebSocket};

/// The buffer is zeroed before each read, and most messages are far smaller even than this.
const READ_BUFFER_BYTES: usize = 1024;

pub(crate) enum Arrival {
    Opened(Box<Response>),
    Message(Message),
}

#[derive(Default)]
pub(crate) enum Socket {
    #[default]
    Closed,
    Connecting(Box<Attempt>),
    Upgrading(Box<MidHandshake<ClientHandshake<TcpStream>>>),
    Open(Box<WebSocket<TcpStream>>),
}

pub(crate) struct Attempt {
    tcp: TcpStream,
    request: Request,
    /// A name such as `localhost` may have several.
    other_addresses: std::vec::IntoIter<SocketAddr>,
}

/// Where a socket's readiness is reported.
pub(crate) type Watcher<'a> = (&'a Registry, Token);

impl Socket {
    pub fn dial(request: Request, watcher: Watcher) -> Result<Self> {
        let uri = request.uri();
        if uri.scheme_str() != Some("ws") {
            return Err(UrlError::UnsupportedUrlScheme.into());
        }
        let host = uri.host().ok_or(UrlError::NoHostName)?.trim_matches(['[', ']']);
        let addresses = (host, uri.port_u16().unwrap_or(80)).to_socket_addrs()?;
        Self::connect(request, addresses, ErrorKind::AddrNotAvailable.into(), watcher)
    }

    /// What has come, if anything.
    pub fn read(&mut self, watcher: Watcher) -> Result<Option<Arrival>> {
        if let Self::Open(socket) = self {
            // A write may have found the socket full.
            _ = socket.flush();
            return match socket.read() {
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
                message => Ok(Some(Arrival::Message(message?))),
            };
        }
        let upgrade = match std::mem::take(self) {
            Self::Connecting(attempt) => match is_connected(&attempt.tcp) {
                Ok(true) => {
                    attempt.tcp.set_nodelay(true)?;
                    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
                    client_with_config(attempt.request, attempt.tcp, Some(config))
                }
                Ok(false) => {
                    *self = Self::Connecting(attempt);
                    return Ok(None);
                }
                Err(error) => {
                    *self =
                        Self::connect(attempt.request, attempt.other_addresses, error, watcher)?;
                    return Ok(None);
                }
            },
            Self::Upgrading(upgrade) => upgrade.handshake(),
            Self::Closed | Self::Open(_) => return Ok(None),
        };
        match upgrade {
            Ok((socket, response)) => {
                *self = Self::Open(Box::new(socket));
                Ok(Some(Arrival::Opened(Box::new(response))))
            }
            Err(HandshakeError::Interrupted(upgrade)) => {
                *self = Self::Upgrading(Box::new(upgrade));
                Ok(None)
            }
            Err(HandshakeError::Failure(error)) => Err(error),
        }
    }

    /// A broken socket is left for [`Self::read`] to find, after any goodbye that is waiting in it.
    pub fn send(&mut self, text: String) {
        if let Self::Open(socket) = self {
            _ = socket.send(text.into());
        }
    }

    pub fn close(&mut self) {
        if let Self::Open(mut socket) = std::mem::take(self) {
            _ = socket.close(None);
        }
    }

    /// Starts on the first of `addresses` that can be tried, or gives the last error.
    fn connect(
        request: Request,
        mut addresses: std::vec::IntoIter<SocketAddr>,
        mut last_error: io::Error,
        (registry, token): Watcher,
    ) -> Result<Self> {
        while let Some(address) = addresses.next() {
            match TcpStream::connect(address) {
                Ok(mut tcp) => {
                    registry.register(&mut tcp, token, Interest::READABLE | Interest::WRITABLE)?;
                    let attempt = Attempt { tcp, request, other_addresses: addresses };
                    return Ok(Self::Connecting(Box::new(attempt)));
                }
                Err(error) => last_error = error,
            }
        }
        Err(last_error.into())
    }
}

fn is_connected(tcp: &TcpStream) -> io::Result<bool> {
    match tcp.take_error()? {
        Some(error) => Err(error),
        None => Ok(tcp.peer_addr().is_ok()),
    }
}
