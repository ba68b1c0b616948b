//! The thin transport. The hub does no I/O, so this program gives it a clock and some sockets.
//!
//! Run `cargo run -p shindig-transport`, and connect to `ws://127.0.0.1:4000/KQ7M2X`.

mod host;
mod nim;
mod socket;

use shindig_core::{Registry, Seed};
use shindig_lobby::{Limits, Services};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

/// Sockets stop being read while this many events wait for the hub.
const WAITING_EVENTS: usize = 1024;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let address = std::env::args().nth(1).unwrap_or("127.0.0.1:4000".into());
    let listener = TcpListener::bind(address).await?;
    println!("Listening on ws://{}", listener.local_addr()?);

    let games = Registry::new().with::<nim::Nim>();
    let services = Services::new(games, Limits::default(), || Seed(random_bytes()));
    let (events, inbox) = mpsc::channel(WAITING_EVENTS);
    tokio::spawn(host::run(services, inbox));
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(socket::serve(stream, random_bytes(), events.clone()));
    }
}

fn random_bytes() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
