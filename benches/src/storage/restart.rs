//! From starting the process to its saying that every room is back, each killed in mid-match.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;
use shindig_harness::{TIMEOUT, shindig_path};
use shindig_server::Storage;
use shindig_store::Store;

use crate::process::{SERVER_CORE, Server, pinned};

/// Time for every room to have taken a snapshot in mid-match, and to have played on from it.
const PLAY: Duration = Duration::from_secs(25);

pub fn measure(database: &str, rooms: u32, quick: bool) -> Result<()> {
    let play = if quick { PLAY / 8 } else { PLAY };
    let mut command = pinned(SERVER_CORE, shindig_path());
    // So many rooms keep one core too busy to take new ones.
    command.args(["serve", "--listen", "127.0.0.1:0", "--no-address-limits", "--max-busy", "100"]);
    let server = Server::start(command.env("SHINDIG_DATABASE", database))?;
    let mut load = server.load("pixel-pushers", rooms, (TIMEOUT + play).as_secs())?.spawn()?;
    let began = Instant::now();
    while distances(database)?.len() < rooms as usize {
        ensure!(began.elapsed() < TIMEOUT, "{rooms} rooms were not made");
        std::thread::sleep(Duration::from_millis(500));
    }
    std::thread::sleep(play);
    let distances = distances(database)?;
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
    let mean = distances.iter().sum::<Duration>() / rooms;
    let most = distances.into_iter().max().unwrap_or_default();
    println!(
        "{rooms} rooms, {mean:.0?} from their snapshots and {most:.0?} at most, \
         restored and ready in {took:.0?}"
    );
    Ok(())
}

/// How long each stored room has run since its snapshot.
#[tokio::main(flavor = "current_thread")]
async fn distances(database: &str) -> Result<Vec<Duration>> {
    let store = Store::open(&database.parse()?).await?;
    let rooms = store.rooms().await.map_err(|why| anyhow!(why))?;
    store.close().await;
    let distance = |text: &str| {
        // The number of its format, its snapshot and its edits.
        let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let times = Vec::from_iter(values.flatten().filter_map(|value| value["now"].as_u64()));
        times.last().zip(times.first()).map_or(0, |(last, first)| last - first)
    };
    Ok(rooms.iter().map(|(_, text)| Duration::from_millis(distance(text))).collect())
}
