//! Every game through real sockets, played by its bots.

use anyhow::Result;
use shindig_benches::registry;

use crate::process::Server;

/// Rooms, and watchers in each.
const SIZES: [(u32, u32); 3] = [(20, 0), (200, 0), (20, 50)];

pub fn run(only: Option<&str>, seconds: u64, quick: bool) -> Result<()> {
    let (sizes, seconds) = if quick { (&[(2, 2)][..], 1) } else { (&SIZES[..], seconds) };
    let registry = registry();
    let games = only.map_or_else(
        || Ok(registry.iter().collect()),
        |id| registry.get(id).map(|one| vec![one]),
    )?;
    println!("| Game | Rooms | Watchers | µs a room-second | Bytes a second | p99 answer, ms |");
    println!("|---|--:|--:|--:|--:|--:|");
    for game in games {
        for &(rooms, watchers) in sizes {
            let folder = tempfile::tempdir()?;
            let info = game.info();
            let server = Server::shindig(folder.path().join("games.db"))?;
            let options = ["--watchers", &watchers.to_string()];
            let (share, report) = server.share_under_load(info.id, rooms, seconds, &options)?;
            let micros = share * 1e6 / f64::from(rooms);
            let [bytes, answer] = [&report["bytesPerSecond"], &report["inputLatencyMs"]["p99"]]
                .map(|figure| figure.as_f64().map_or(String::new(), |it| format!("{it:.0}")));
            let name = info.display_name;
            println!("| {name} | {rooms} | {watchers} | {micros:.0} | {bytes} | {answer} |");
        }
    }
    Ok(())
}
