//! The real server's memory while 10,000 players start and finish runs, each committed to SQLite.

use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::player::{Player, http};
use crate::process::Server;

const PLAYERS: usize = 10_000;
/// A finish waits for its commit, so it takes many at once to keep the server busy.
const CONNECTIONS: usize = 500;
const STAGES: usize = 10;

pub fn measure(runs: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::shindig(folder.path().join("room.db"))?;
    let count = PLAYERS.min(runs / STAGES).max(1);
    let mut post = http(&server.url);
    let players = (0..count).map(|number| Player::join(number, &mut post));
    let mut players = players.collect::<Result<Vec<_>>>()?;
    let groups = players.chunks_mut(count.div_ceil(CONNECTIONS));
    let mut groups: Vec<_> = groups.map(|group| (group, http(&server.url))).collect();

    let began = Instant::now();
    let rounds = runs / STAGES / count;
    for stage in 1..=STAGES {
        thread::scope(|scope| {
            let threads = groups.iter_mut().map(|(group, post)| {
                scope.spawn(move || {
                    (0..rounds * group.len()).try_for_each(|turn| {
                        let player = &mut group[turn % group.len()];
                        player.play_again((stage * (turn + player.number) % 9973) as u64, post)
                    })
                })
            });
            let threads: Vec<_> = threads.collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("it returns its errors"))
        })?;
        let done = stage * rounds * count;
        let mib = server.memory_kib()? as f64 / 1024.0;
        println!("{done:>8} runs after {:>4.0?}: {mib:.1} MiB", began.elapsed());
    }
    Ok(())
}
