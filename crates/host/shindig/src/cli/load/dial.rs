//! Opening a player's socket, and opening it again as the page would.

use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use shindig_core::Rng;
use shindig_server::random_seed;
use tungstenite::http::{Uri, header::SET_COOKIE};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, client::client_with_config};

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(4);
const GIVES_UP_AFTER: Duration = Duration::from_secs(60);

/// How long an answer may take.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);

/// A room's address, and the cookie that makes a player the same one each time.
#[derive(Clone)]
pub(super) struct Dial {
    uri: Uri,
    cookie: String,
}

impl Dial {
    pub fn new(url: &str) -> Result<Self> {
        Ok(Self { uri: url.parse()?, cookie: String::new() })
    }

    pub fn open(&mut self, patience: Duration) -> Result<TcpStream> {
        let host = self.uri.host().context("the address has no host")?.trim_matches(['[', ']']);
        let tcp = TcpStream::connect((host, self.uri.port_u16().unwrap_or(80)))?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(patience))?;
        let request =
            ClientRequestBuilder::new(self.uri.clone()).with_header("cookie", &self.cookie);
        // The server says nothing until it hears a hello, so nothing is lost with this socket's buffer.
        let (_, response) = client_with_config(request, &tcp, Some(small_buffers()))
            .map_err(|error| anyhow!("cannot open {}: {error}", self.uri))?;
        if let Some(cookie) = response.headers().get(SET_COOKIE) {
            self.cookie = cookie.to_str()?.split(';').next().unwrap_or_default().into();
        }
        tcp.set_nonblocking(true)?;
        Ok(tcp)
    }

    /// Tries on a thread of its own, since a server may keep it waiting.
    pub fn again(&self) -> Result<JoinHandle<Result<TcpStream>>> {
        let mut dial = self.clone();
        let began = Instant::now();
        let mut rng = Rng::new(random_seed());
        let mut wait = FIRST_RETRY;
        let mut patience = PATIENCE;
        Ok(thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(wait.mul_f32(0.5 + rng.unit() / 2.0));
                match dial.open(patience) {
                    Err(_) if began.elapsed() < GIVES_UP_AFTER => {}
                    outcome => return outcome,
                }
                wait = LONGEST_RETRY.min(wait * 2);
                patience = (patience + PATIENCE).min(4 * PATIENCE);
            }
        })?)
    }
}

pub(super) fn small_buffers() -> WebSocketConfig {
    WebSocketConfig::default().read_buffer_size(1024)
}
