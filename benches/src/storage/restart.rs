//! From starting the process to its saying that every room is back, each in a match.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use shindig_harness::{TIMEOUT, shindig_path};

use crate::process::{SERVER_CORE, Server, pinned};

pub fn measure(database: &str, rooms: u32) -> Result<()> {
    let server = Server::shindig(database)?;
    let load = server.load("pixel-pushers", rooms, 5)?.output()?;
    ensure!(load.status.success(), "the load failed");
    drop(server);
    for _ in 0..3 {
        let log = tempfile::NamedTempFile::new()?;
        let mut command = pinned(SERVER_CORE, shindig_path());
        command.args(["serve", "--listen", "127.0.0.1:0"]).env("SHINDIG_DATABASE", database);
        let began = Instant::now();
        let _server = Server::start(command.stderr(log.reopen()?))?;
        // A node is ready at once, and takes the rooms when it finds their owner gone.
        while !std::fs::read_to_string(log.path())?.contains(&format!("restored rooms={rooms}\n")) {
            ensure!(began.elapsed() < TIMEOUT, "{rooms} rooms were not restored");
            std::thread::sleep(Duration::from_millis(2));
        }
        println!("{rooms} rooms restored and ready in {:.0?}", began.elapsed());
    }
    Ok(())
}
