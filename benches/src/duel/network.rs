//! A poor network on loopback. TCP turns a lost packet into a stall of all that follows it, so
//! stalls stand for loss. It also sees each frame leave the server, before any delay.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use hdrhistogram::Histogram;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use shindig_core::Rng;
use shindig_protocol::Mirror;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

pub const DELAY_MS: RangeInclusive<i32> = 30..=50;
pub const STALL_CHANCE: f64 = 0.01;
pub const STALL_MS: RangeInclusive<i32> = 200..=400;

const NAP: Duration = Duration::from_micros(500);
const LISTENER: Token = Token(usize::MAX);

pub struct Proxy {
    pub address: SocketAddr,
    stopping: Arc<AtomicBool>,
    thread: JoinHandle<Result<Traffic>>,
}

/// What went through.
pub struct Traffic {
    /// To the server, and from it.
    pub bytes: [u64; 2],
    /// How much later than its connection's most punctual frame each one left, in microseconds:
    /// at least, and at most. It came between two looks, which a busy load core puts far apart.
    pub lateness: [Histogram<u64>; 2],
}

/// One socket. Those of a connection have neighbouring numbers, with the server's side odd.
struct End {
    tcp: TcpStream,
    /// What is on its way from here; no bytes means that it has closed.
    held: VecDeque<Vec<u8>>,
    last_due: Instant,
    watch: Watch,
}

impl Proxy {
    pub fn start(server: SocketAddr) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let address = listener.local_addr()?;
        let stopping = Arc::new(AtomicBool::new(false));
        let stop = stopping.clone();
        Ok(Self {
            address,
            stopping,
            thread: thread::spawn(move || relay(listener, server, &stop)),
        })
    }

    pub fn stop(self) -> Result<Traffic> {
        self.stopping.store(true, Ordering::Relaxed);
        self.thread.join().expect("the proxy does not panic")
    }
}

fn relay(mut listener: TcpListener, server: SocketAddr, stop: &AtomicBool) -> Result<Traffic> {
    let mut poll = Poll::new()?;
    let mut events = Events::with_capacity(4096);
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    let mut ends = Vec::<End>::new();
    let mut rng = Rng::new(1);
    let began = Instant::now();
    let mut traffic = Traffic { bytes: [0; 2], lateness: [Histogram::new(3)?, Histogram::new(3)?] };
    let mut schedule = BTreeMap::<Instant, Vec<usize>>::new();
    let mut buffer = [0; 4096];
    let mut looked_at = Duration::ZERO;
    while !stop.load(Ordering::Relaxed) {
        let last_look = std::mem::replace(&mut looked_at, began.elapsed());
        poll.poll(&mut events, Some(Duration::ZERO))?;
        for event in &events {
            let Token(number) = event.token();
            let Some(end) = ends.get_mut(number) else {
                while let Ok((near, _)) = listener.accept() {
                    for tcp in [near, dial(server)?] {
                        ends.push(End::new(tcp, &poll, ends.len())?);
                    }
                }
                continue;
            };
            while let Some(bytes) = end.read(&mut buffer) {
                let now = Instant::now();
                traffic.bytes[number % 2] += bytes.len() as u64;
                if number % 2 == 1 {
                    end.watch.see(bytes, [last_look, now - began], &mut traffic.lateness)?;
                }
                let stall = if rng.chance(STALL_CHANCE) { rng.between(STALL_MS) } else { 0 };
                let wait = Duration::from_millis((rng.between(DELAY_MS) + stall) as u64);
                end.last_due = end.last_due.max(now + wait);
                end.held.push_back(bytes.into());
                schedule.entry(end.last_due).or_default().push(number);
                if bytes.is_empty() || (bytes.len() < 4096 && !event.is_read_closed()) {
                    break;
                }
            }
        }
        while let Some(due) = schedule.first_entry().filter(|due| *due.key() <= Instant::now()) {
            for number in due.remove() {
                let bytes = ends[number].held.pop_front().unwrap_or_default();
                let other = &mut ends[number ^ 1].tcp;
                // Both sides read at once, so a write fails only when the connection is over.
                if bytes.is_empty() || other.write_all(&bytes).is_err() {
                    let _ = other.shutdown(Shutdown::Both);
                }
            }
        }
        thread::sleep(NAP);
    }
    Ok(traffic)
}

fn dial(server: SocketAddr) -> io::Result<TcpStream> {
    let tcp = std::net::TcpStream::connect(server)?;
    tcp.set_nonblocking(true).map(|()| TcpStream::from_std(tcp))
}

impl End {
    fn new(mut tcp: TcpStream, poll: &Poll, number: usize) -> io::Result<Self> {
        tcp.set_nodelay(true)?;
        poll.registry().register(&mut tcp, Token(number), Interest::READABLE)?;
        Ok(Self { tcp, held: VecDeque::new(), last_due: Instant::now(), watch: Watch::default() })
    }

    fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        match self.tcp.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            read => Some(&buffer[..read.unwrap_or_default()]),
        }
    }
}

/// Reads the server's frames as they pass, for their match time.
#[derive(Default)]
struct Watch {
    unread: Vec<u8>,
    is_upgraded: bool,
    mirror: Box<Mirror>,
    /// The least that the time of leaving has been ahead of match time.
    best_lead: Option<i64>,
}

impl Watch {
    fn see(
        &mut self,
        bytes: &[u8],
        between: [Duration; 2],
        lateness: &mut [Histogram<u64>; 2],
    ) -> Result<()> {
        self.unread.extend(bytes);
        if !self.is_upgraded {
            let end = self.unread.windows(4).position(|bytes| bytes == b"\r\n\r\n");
            let Some(end) = end else { return Ok(()) };
            self.unread.drain(..end + 4);
            self.is_upgraded = true;
        }
        loop {
            let mut rest = Cursor::new(&self.unread);
            let Some((header, length)) = FrameHeader::parse(&mut rest)? else { return Ok(()) };
            let payload = rest.position() as usize..(rest.position() + length) as usize;
            let Some(bytes) = self.unread.get(payload.clone()) else { return Ok(()) };
            if header.opcode == OpCode::Data(Data::Binary) {
                // The first is a snapshot of a tick that may be long past.
                let is_tick = !self.mirror.frame.values.is_empty();
                self.mirror.binary(bytes)?;
                let at = 1000 * self.mirror.frame.at.0 as i64;
                let leads = between.map(|time| time.as_micros() as i64 - at);
                if is_tick {
                    let best =
                        *self.best_lead.insert(self.best_lead.unwrap_or(i64::MAX).min(leads[1]));
                    for (bound, lead) in lateness.iter_mut().zip(leads) {
                        bound.record((lead - best).max(0) as u64)?;
                    }
                }
            }
            self.unread.drain(..payload.end);
        }
    }
}
