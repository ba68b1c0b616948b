//! A line to PostgreSQL that can be cut, or led somewhere else.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

/// Passes connections on, or while it is off hangs up on all of them.
pub struct Proxy {
    /// The URL that leads through it.
    pub database: String,
    line: Arc<Mutex<Line>>,
    /// A connection carries nothing once this has changed.
    era: Arc<AtomicUsize>,
}

struct Line {
    target: (String, u16),
    is_up: bool,
    open: Vec<TcpStream>,
}

impl Proxy {
    pub fn to(database: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let line = Line { target: target(database), is_up: true, open: Vec::new() };
        let proxy = Self {
            database: format!("{database}&host={}&port={}", address.ip(), address.port()),
            line: Arc::new(Mutex::new(line)),
            era: Arc::default(),
        };
        let line = proxy.line.clone();
        let era = proxy.era.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut line = line.lock().unwrap();
                let Some(Ok(far)) = line.is_up.then(|| TcpStream::connect(&line.target)) else {
                    continue;
                };
                carry(&near, &far, era.clone());
                carry(&far, &near, era.clone());
                line.open.push(near);
            }
        });
        proxy
    }

    /// Hangs up on the open connections, and takes new ones or not.
    pub fn switch(&self, is_up: bool) {
        let mut line = self.line.lock().unwrap();
        line.is_up = is_up;
        line.open.drain(..).for_each(|near| _ = near.shutdown(Shutdown::Both));
    }

    /// Leads new connections to another server. Open ones stay, as when a name's address changes.
    pub fn point_at(&self, database: &str) {
        self.line.lock().unwrap().target = target(database);
    }

    /// The open connections carry nothing more and are not told, as when a machine loses power.
    pub fn silence(&self) {
        self.era.fetch_add(1, SeqCst);
    }
}

fn target(database: &str) -> (String, u16) {
    let options: sqlx::postgres::PgConnectOptions = database.parse().unwrap();
    (options.get_host().to_owned(), options.get_port())
}

fn carry(from: &TcpStream, to: &TcpStream, era: Arc<AtomicUsize>) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    let born = era.load(SeqCst);
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut bytes = [0; 8192];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            if era.load(SeqCst) != born {
                return;
            }
            if to.write_all(&bytes[..count]).is_err() {
                break;
            }
        }
        _ = to.shutdown(Shutdown::Both);
    });
}
