//! A network on loopback that can be slow, cut, silenced or led somewhere else.
//!
//! One thread carries every connection, so that a benchmark can put thousands through it.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

use mio::event::Event;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Registry, Token};
use url::Url;

const READ_BYTES: usize = 4096;
const LISTENER: Token = Token(usize::MAX);
/// A proxy that delays looks at its sockets this often. If it slept on them, the server that is
/// being measured would pay for waking it.
const LOOK_INTERVAL: Duration = Duration::from_micros(500);
/// Any other sleeps on them, and finds out this soon that it has been dropped.
const LONGEST_SLEEP: Duration = Duration::from_millis(200);

/// Passes TCP connections on, until it is dropped.
pub struct Proxy {
    /// Where it listens.
    pub address: SocketAddr,
    /// The URL that it was made for, but leading through it.
    pub url: String,
    network: Arc<Mutex<Network>>,
}

/// Bytes on their way through.
pub struct Packet<'a> {
    /// The same number for all that one connection carries.
    pub connection: usize,
    /// Which way they go.
    pub is_from_server: bool,
    /// None, if the sender has closed.
    pub bytes: &'a [u8],
    /// They came between these two looks, which a busy machine puts far apart.
    pub came: Range<Instant>,
}

type Delay = Box<dyn FnMut(Packet) -> Duration + Send>;

impl Proxy {
    /// A proxy to the host and port of a URL, such as a database's or a server's.
    pub fn to(url: &str) -> Self {
        Self::start(url, None)
    }

    /// One that shows each packet to `delay`, and holds it and all behind it for that long.
    pub fn delaying(url: &str, delay: impl FnMut(Packet) -> Duration + Send + 'static) -> Self {
        Self::start(url, Some(Box::new(delay)))
    }

    fn start(url: &str, delay: Option<Delay>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        let naps = delay.is_some();
        let network = Network { target: target(url), delay, ..Network::default() };
        let network = Arc::new(Mutex::new(network));
        let weak = Arc::downgrade(&network);
        thread::spawn(move || relay(listener, &weak, naps).unwrap());
        let mut url = Url::parse(url).unwrap();
        url.set_ip_host(address.ip()).unwrap();
        url.set_port(Some(address.port())).unwrap();
        Self { address, url: url.into(), network }
    }

    /// Hangs up on the open connections, and takes new ones or not.
    pub fn switch(&self, is_up: bool) {
        let mut network = self.network();
        network.is_down = !is_up;
        network.ends.clear();
        network.silenced.clear();
    }

    /// Leads new connections to another server. Open ones stay, as when a name's address changes.
    pub fn point_at(&self, url: &str) {
        self.network().target = target(url);
    }

    /// The open connections carry nothing more and are not told, as when a machine loses power.
    pub fn silence(&self) {
        let network = &mut *self.network();
        network.silenced.extend(std::mem::take(&mut network.ends).into_values());
    }

    fn network(&self) -> MutexGuard<'_, Network> {
        self.network.lock().unwrap()
    }
}

fn target(url: &str) -> Vec<SocketAddr> {
    const POSTGRES_PORT: u16 = 5432;
    Url::parse(url).unwrap().socket_addrs(|| Some(POSTGRES_PORT)).unwrap()
}

fn relay(mut listener: TcpListener, network: &Weak<Mutex<Network>>, naps: bool) -> io::Result<()> {
    let mut poll = Poll::new()?;
    let mut events = Events::with_capacity(4096);
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    let mut looked_at = Instant::now();
    loop {
        if naps {
            thread::sleep(LOOK_INTERVAL);
        }
        let last_look = std::mem::replace(&mut looked_at, Instant::now());
        match poll.poll(&mut events, Some(if naps { Duration::ZERO } else { LONGEST_SLEEP })) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            polled => polled?,
        }
        let Some(network) = network.upgrade() else { return Ok(()) };
        let mut network = network.lock().unwrap();
        for event in &events {
            if event.token() == LISTENER {
                while let Ok((client, _)) = listener.accept() {
                    _ = network.connect(client, poll.registry());
                }
            } else {
                network.read(event, last_look);
                network.write(event.token().0);
            }
        }
        network.deliver();
    }
}

#[derive(Default)]
struct Network {
    target: Vec<SocketAddr>,
    delay: Option<Delay>,
    is_down: bool,
    /// A connection's two have neighbouring numbers, and the server's is odd.
    ends: BTreeMap<usize, End>,
    next_number: usize,
    /// Kept open, and never read or written.
    silenced: Vec<End>,
    /// The bytes that are due at each time, with the end to which they go.
    schedule: BTreeMap<Instant, Vec<(usize, Vec<u8>)>>,
}

struct End {
    tcp: TcpStream,
    /// When the last packet from here is due, since none may overtake another.
    last_due: Instant,
    unwritten: VecDeque<u8>,
    is_closing: bool,
}

impl Network {
    fn connect(&mut self, client: TcpStream, registry: &Registry) -> io::Result<()> {
        if self.is_down {
            return Ok(());
        }
        let server = std::net::TcpStream::connect(&*self.target)?;
        server.set_nonblocking(true)?;
        let first = self.next_number;
        self.next_number += 2;
        for (number, mut tcp) in (first..).zip([client, TcpStream::from_std(server)]) {
            tcp.set_nodelay(true)?;
            registry.register(&mut tcp, Token(number), Interest::READABLE | Interest::WRITABLE)?;
            let unwritten = VecDeque::new();
            let end = End { tcp, last_due: Instant::now(), unwritten, is_closing: false };
            self.ends.insert(number, end);
        }
        Ok(())
    }

    fn read(&mut self, event: &Event, last_look: Instant) {
        let Token(number) = event.token();
        let Some(end) = self.ends.get_mut(&number) else { return };
        let mut buffer = [0; READ_BYTES];
        loop {
            let bytes = match end.tcp.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                read => &buffer[..read.unwrap_or(0)],
            };
            let now = Instant::now();
            let is_from_server = number % 2 == 1;
            let packet =
                Packet { connection: number / 2, is_from_server, bytes, came: last_look..now };
            let delay = self.delay.as_mut().map_or(Duration::ZERO, |delay| delay(packet));
            end.last_due = end.last_due.max(now + delay);
            self.schedule.entry(end.last_due).or_default().push((number ^ 1, bytes.into()));
            if bytes.is_empty() || (bytes.len() < READ_BYTES && !event.is_read_closed()) {
                return;
            }
        }
    }

    fn deliver(&mut self) {
        while let Some(due) = self.schedule.first_entry()
            && *due.key() <= Instant::now()
        {
            for (number, bytes) in due.remove() {
                let Some(end) = self.ends.get_mut(&number) else { continue };
                end.is_closing |= bytes.is_empty();
                end.unwritten.extend(bytes);
                self.write(number);
            }
        }
    }

    fn write(&mut self, number: usize) {
        let Some(end) = self.ends.get_mut(&number) else { return };
        while !end.unwritten.is_empty() {
            match end.tcp.write(end.unwritten.as_slices().0) {
                Ok(count) => drop(end.unwritten.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // Reading finds that it has closed, and tells the other end.
                Err(_) => end.unwritten.clear(),
            }
        }
        if end.is_closing {
            self.ends.remove(&number);
            self.ends.remove(&(number ^ 1));
        }
    }
}
