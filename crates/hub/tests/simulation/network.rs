//! Sockets. Like TCP, each delivers in order, however late, until it is cut.

use shindig_core::Millis;
use shindig_hub::ConnectionId;

use crate::agenda::Event;
use crate::checks::Request;
use crate::server::Arrival;
use crate::world::World;

/// What the server's end of a socket learns.
pub enum Up {
    Open,
    /// The server never sees the [`Request`], which is for the checks.
    Text(String, Option<Request>),
    /// Whether the socket has stopped taking bytes.
    Stalled(bool),
    Close,
}

pub enum Down {
    Text(String),
    Frame(Vec<u8>),
    Close,
}

#[derive(Default)]
pub struct Socket {
    pub tab: usize,
    /// While the hub knows of it.
    pub id: Option<ConnectionId>,
    pub latency: Millis,
    /// Nothing reaches the server before this.
    pub up_clear_at: Millis,
    /// Nothing reaches the client before this.
    pub down_clear_at: Millis,
    /// All that is on its way is lost. Each end finds out by itself, or never.
    pub is_cut: bool,
}

impl World {
    pub fn send_up(&mut self, socket: usize, up: Up) {
        let Socket { latency, up_clear_at, .. } = &mut self.sockets[socket];
        *up_clear_at = (self.agenda.now + *latency).max(*up_clear_at);
        self.agenda.at(*up_clear_at, Event::Up(socket, up));
    }

    pub fn send_down(&mut self, socket: usize, down: Down) {
        let Socket { latency, down_clear_at, .. } = &mut self.sockets[socket];
        *down_clear_at = (self.agenda.now + *latency).max(*down_clear_at);
        self.agenda.at(*down_clear_at, Event::Down(socket, down));
    }

    pub fn reach_server(&mut self, socket: usize, up: Up) {
        if !self.sockets[socket].is_cut || matches!(up, Up::Close) {
            self.server.arrivals.push(Arrival::Socket(socket, up));
        }
    }

    pub fn reach_client(&mut self, socket: usize, down: Down) {
        let Socket { tab, is_cut, .. } = self.sockets[socket];
        if self.tabs[tab].socket == Some(socket) {
            match down {
                Down::Close => self.lose_connection(tab),
                _ if is_cut => {}
                Down::Text(text) => self.read(tab, &text),
                Down::Frame(frame) => self.read_frame(tab, &frame),
            }
        }
    }
}
