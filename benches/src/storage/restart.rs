//! From starting the process to its saying that every room is back, each killed in mid-match.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;
use shindig_harness::{TIMEOUT, shindig_path};
use shindig_server::Storage;
use shindig_store::Store;

use crate::process::{SERVER_CORE, Server, pinned};

/// The rooms begin together, so by now they are all far from their snapshots.
const PLAY: Duration = Duration::from_secs(25);

pub fn measure(database: &str, rooms: u32, quick: bool) -> Result<()> {
    let play = if quick { PLAY / 5 } else { PLAY };
    let mut command = pinned(SERVER_CORE, shindig_path());
    // So many rooms keep one core too busy to take new ones.
    command.args(["serve", "--listen", "127.0.0.1:0", "--no-address-limits", "--max-busy", "100"]);
    let server = Server::start(command.env("SHINDIG_DATABASE", database))?;
    let mut load = server.load("pixel-pushers", rooms, 2 * play.as_secs())?.spawn()?;
    std::thread::sleep(play);
    let behind = seconds_behind(database);
    drop(server);
    load.kill()?;
    load.wait()?;

    let log = tempfile::NamedTempFile::new()?;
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
    let each = behind? / u64::from(rooms);
    println!("{rooms} rooms, {each} s from their snapshots, restored and ready in {took:.0?}");
    Ok(())
}

/// How far the rooms have played since their snapshots, all together.
#[tokio::main(flavor = "current_thread")]
async fn seconds_behind(database: &str) -> Result<u64> {
    let store = Store::open(&database.parse()?).await?;
    let rooms = store.rooms().await.map_err(|why| anyhow!(why))?;
    store.close().await;
    let mut total = 0;
    for (_, text) in rooms {
        // The number of its format, its snapshot and its edits.
        let values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
        let times = Vec::from_iter(values.flatten().filter_map(|value| value["now"].as_u64()));
        total += times.last().zip(times.first()).map_or(0, |(last, first)| last - first);
    }
    Ok(total / 1000)
}
