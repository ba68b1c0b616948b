//! From starting the process to its saying that every room is back, each killed in mid-match.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use shindig_harness::{TIMEOUT, shindig_path};
use shindig_server::Storage;
use shindig_store::Store;

use crate::process::{SERVER_CORE, Server, pinned};

/// The rooms begin together, so by now they are all far from their snapshots.
const PLAY: Duration = Duration::from_secs(25);

pub fn measure(database: &str, rooms: u32, quick: bool) -> Result<()> {
    let play = if quick { PLAY / 5 } else { PLAY };
    let server = Server::shindig(database)?;
    let mut load = server.load("pixel-pushers", rooms, 2 * play.as_secs())?.spawn()?;
    std::thread::sleep(play);
    let edits = count_edits(database);
    drop(server);
    load.kill()?;
    load.wait()?;

    let log = tempfile::NamedTempFile::new()?;
    let mut command = pinned(SERVER_CORE, shindig_path());
    command.args(["serve", "--listen", "127.0.0.1:0"]).env("SHINDIG_DATABASE", database);
    let began = Instant::now();
    let _server = Server::start(command.stderr(log.reopen()?))?;
    let logged = || std::fs::read_to_string(log.path());
    // A node is ready at once, and takes the rooms when it finds their owner gone.
    while !logged()?.contains(&format!("restored rooms={rooms}\n")) {
        ensure!(began.elapsed() < TIMEOUT, "{rooms} rooms were not restored");
        std::thread::sleep(Duration::from_millis(2));
    }
    let took = began.elapsed();
    ensure!(!logged()?.contains("cannot be carried on"), "some matches were lost");
    let each = edits? / rooms as usize;
    println!(
        "{rooms} rooms, each {each} edits from its snapshot, restored and ready in {took:.0?}"
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn count_edits(database: &str) -> Result<usize> {
    let store = Store::open(&database.parse()?).await?;
    let rooms = store.rooms().await.map_err(|why| anyhow!(why))?;
    store.close().await;
    Ok(rooms.iter().map(|(_, text)| text.matches(r#"{"revision":"#).count()).sum())
}
