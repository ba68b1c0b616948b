//! A server with no game: what the kernel charges for the same packets. It has no heartbeats,
//! back-pressure, limits or storage.

use std::io::Write;
use std::net::TcpListener;
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use mio::{Events, Interest, Poll, Token, unix::SourceFd};

use super::wire::{Socket, frame};
use super::{BINARY, UPDATES_PER_SECOND};
use crate::process::{SERVER_CORE, Server, pinned};

/// Each room sends in one of this many parts of the interval, which are about 4 ms long.
const SLOTS: usize = 16;
const STATE_BYTES: usize = 40;

/// Runs [`serve`] as a process on the server's core.
pub fn start(rooms: usize, players: usize, reads_late: bool) -> Result<Server> {
    Server::start(
        pinned(SERVER_CORE, std::env::current_exe()?)
            .args(["floor", &rooms.to_string(), &players.to_string()])
            .args(reads_late.then_some("--reads-late")),
    )
}

/// If it `reads_late`, it does as Shindig does, and reads a room only just before writing to it.
pub fn serve(rooms: usize, players: usize, reads_late: bool) -> Result<()> {
    // It wakes only for a room's turn.
    let slots = if reads_late { SLOTS.min(rooms) } else { SLOTS };
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("http://{}", listener.local_addr()?);
    let mut poll = Poll::new()?;
    let mut events = Events::with_capacity(rooms * players);
    let mut sockets = Vec::new();
    for tcp in listener.incoming().take(rooms * players) {
        let socket = Socket::new(tcp?)?;
        tungstenite::accept(&socket.tcp).map_err(|error| anyhow::anyhow!("{error}"))?;
        socket.tcp.set_nonblocking(true)?;
        let source = socket.tcp.as_raw_fd();
        let token = Token(sockets.len());
        poll.registry().register(&mut SourceFd(&source), token, Interest::READABLE)?;
        sockets.push(socket);
    }
    let mut states = vec![[0; STATE_BYTES]; rooms];
    let mut buffer = [0; 2048];
    let mut due = Instant::now();
    let mut unread = Vec::new();
    for slot in (0..slots).cycle() {
        due += Duration::from_secs(1) / UPDATES_PER_SECOND / slots as u32;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        poll.poll(&mut events, Some(Duration::ZERO))?;
        unread.extend(events.iter().map(|event| event.token().0));
        let is_due = |player: &mut usize| !reads_late || *player / players % slots == slot;
        for player in unread.extract_if(.., is_due) {
            let heading = &mut states[player / players][player % players * 2 % STATE_BYTES..][..2];
            sockets[player].read(&mut buffer, |_, input| heading.copy_from_slice(input))?;
        }
        for (state, room) in states.iter().zip(sockets.chunks(players)).skip(slot).step_by(slots) {
            let update = frame(BINARY, None, state)?;
            room.iter().try_for_each(|socket| (&socket.tcp).write_all(&update))?;
        }
    }
    Ok(())
}
