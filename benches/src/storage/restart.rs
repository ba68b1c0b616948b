//! From starting the process to its saying that it is ready, with every room in a match.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::process::{SERVER_CORE, Server, pinned, shindig};

pub fn measure(database: &str, rooms: u32) -> Result<()> {
    let server = Server::shindig(database)?;
    let load = server.load("pixel-pushers", rooms, 5)?.output()?;
    ensure!(load.status.success(), "the load failed");
    drop(server);
    for _ in 0..3 {
        let log = tempfile::NamedTempFile::new()?;
        let mut command = pinned(SERVER_CORE, shindig()?);
        command.args(["serve", "--listen", "127.0.0.1:0"]).env("SHINDIG_DATABASE", database);
        let began = Instant::now();
        let _server = Server::start(command.stderr(log.reopen()?))?;
        let (time, log) = (began.elapsed(), std::fs::read_to_string(log.path())?);
        ensure!(log.contains(&format!("restored rooms={rooms}\n")), "not {rooms} rooms: {log}");
        println!("{rooms} rooms restored and ready in {time:.0?}");
    }
    Ok(())
}
