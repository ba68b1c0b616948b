//! A line to PostgreSQL that can be cut.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// Passes connections on, or while it is off hangs up on all of them.
pub struct Proxy {
    /// The URL that leads through it.
    pub database: String,
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Proxy {
    pub fn to(database: &str) -> Self {
        let options: sqlx::postgres::PgConnectOptions = database.parse().unwrap();
        let target = (options.get_host().to_owned(), options.get_port());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, open) =
            (listener.local_addr().unwrap(), Arc::new(Mutex::new(Some(Vec::new()))));
        let database = format!("{database}&host={}&port={}", address.ip(), address.port());
        let proxy = Self { database, open: open.clone() };
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut open = open.lock().unwrap();
                let Some(open) = &mut *open else { continue };
                let far = TcpStream::connect(&target).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    to.set_nodelay(true).unwrap();
                    thread::spawn(move || {
                        (std::io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both))
                    });
                }
                open.push(near);
            }
        });
        proxy
    }

    pub fn switch(&self, is_up: bool) {
        let open = std::mem::replace(&mut *self.open.lock().unwrap(), is_up.then(Vec::new));
        open.into_iter().flatten().for_each(|near| _ = near.shutdown(Shutdown::Both));
    }
}
