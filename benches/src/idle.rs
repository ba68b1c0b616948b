//! What a server costs while nobody plays, and while everybody arrives at once.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::process::Server;
use crate::rooms::wire::Socket;
use crate::rooms::{TEXT, party};

/// Rooms, and players and watchers in each.
const SIZES: [(usize, usize, usize); 4] = [(0, 0, 0), (100, 8, 0), (1000, 8, 0), (100, 16, 50)];
/// How often the visitors look for a heartbeat to answer.
const NAP: Duration = Duration::from_millis(200);

pub fn run(quick: bool) -> Result<()> {
    let (sizes, seconds) = if quick { (&[(3, 2, 1)][..], 1) } else { (&SIZES[..], 15) };
    for &(rooms, players, watchers) in sizes {
        let folder = tempfile::tempdir()?;
        let server = Server::shindig(folder.path().join("idle.db"))?;
        println!("{rooms} rooms of {players} players and {watchers} watchers");
        let mut sockets = storm(&server, rooms, players, watchers)?;
        wait(&mut sockets, 2 * NAP)?;
        let before = server.cpu()?;
        let time = Duration::from_secs(seconds);
        wait(&mut sockets, time)?;
        let share = (server.cpu()? - before).div_duration_f64(time);
        println!("  idle: {:.2} % of a core, {} KiB", share * 100.0, server.memory_kib()?);
    }
    Ok(())
}

/// Opens every socket, and then has them all say hello, one to a room in turn.
fn storm(server: &Server, rooms: usize, players: usize, watchers: usize) -> Result<Vec<Socket>> {
    let began = Instant::now();
    let paths = (0..rooms).map(|_| party::create(server)).collect::<Result<Vec<_>>>()?;
    let everyone = paths.iter().cycle().take(rooms * (players + watchers));
    let sockets = everyone.map(|path| Socket::connect(&server.url, path));
    let mut sockets = sockets.collect::<Result<Vec<_>>>()?;
    let connected = Instant::now();
    for (index, socket) in sockets.iter_mut().enumerate() {
        let number = index / rooms;
        party::say_hello(socket, number, if number < players { "player" } else { "audience" })?;
    }
    for socket in &mut sockets {
        party::wait_for_welcome(socket)?;
        socket.tcp.set_nonblocking(true)?;
    }
    let opening = connected - began;
    let greeting = connected.elapsed();
    println!("  {} sockets opened in {opening:.0?}, and welcomed in {greeting:.0?}", sockets.len());
    Ok(sockets)
}

fn wait(sockets: &mut [Socket], time: Duration) -> Result<()> {
    let began = Instant::now();
    let mut buffer = vec![0; 16 << 10];
    while began.elapsed() < time {
        for socket in &mut *sockets {
            let mut is_asked = false;
            socket.read(&mut buffer, |_, text| is_asked |= text.starts_with(br#"{"now""#))?;
            if is_asked {
                socket.send(TEXT, br#"{"ping":0}"#)?;
            }
        }
        std::thread::sleep(NAP);
    }
    Ok(())
}
