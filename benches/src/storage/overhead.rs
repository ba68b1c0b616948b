//! The same load on a server with a database, and on one that keeps nothing.

use anyhow::Result;

use crate::process::Server;

pub fn measure(database: &str, quick: bool) -> Result<()> {
    // Long enough for every room to take its snapshots.
    let (rooms, length, rounds) = if quick { (10, 1, 1) } else { (200, 40, 2) };
    let mut without = 0.0;
    let mut with = 0.0;
    for _ in 0..rounds {
        // Both at once, since the machine's speed drifts by more than they differ.
        let [one, other] = std::thread::scope(|scope| {
            let runs = ["memory", database].map(|it| scope.spawn(move || share(it, rooms, length)));
            runs.map(|run| run.join().expect("a run gives its errors back"))
        });
        without += one? / f64::from(rounds);
        with += other? / f64::from(rounds);
    }
    let each = (with - without) / f64::from(rooms) * 1e6;
    println!(
        "{rooms} rooms: {without:.3} of a core without a database and {with:.3} with one: \
         {:+.1} %, or {each:.0} µs a room-second",
        (with / without - 1.0) * 100.0
    );
    Ok(())
}

/// The share of a core that the server uses.
fn share(database: &str, rooms: u32, seconds: u64) -> Result<f64> {
    let server = Server::shindig(database)?;
    let options = ["--input-hz", "15"];
    let (share, report) = server.share_under_load("pixel-pushers", rooms, seconds, &options)?;
    eprintln!(
        "{share:.3} of a core; {:.1} frames a second",
        report["framesPerSecond"].as_f64().unwrap_or_default()
    );
    Ok(share)
}
