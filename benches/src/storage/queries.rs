//! The history and leaderboard endpoints, timed from a client.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::archive::{REGULAR, REGULAR_EVERY, match_id, secret};
use crate::process::Server;

const REPEATS: u32 = 20;

const HISTORIES: [&str; 6] = [
    "",
    "sort=score",
    "sort=duration&page=2",
    "search=player&sort=rank",
    "game=ranking-file&min.roundCount=1&max.exactMatches=99&sort=score",
    "game=identity-crisis&search=player&sort=rank",
];

pub fn measure(database: &str, matches: u32) -> Result<()> {
    let server = Server::shindig(database)?;
    let get = |player: u32, path: &str| -> Result<(Duration, Value)> {
        let request = server.http.get(format!("{}/api/{path}", server.url));
        let began = Instant::now();
        let reply = request.header("cookie", format!("shindig_guest={}", secret(player))).call()?;
        let text = reply.into_body().read_to_string()?;
        Ok((began.elapsed(), text.parse()?))
    };
    let mut slowest = Duration::ZERO;
    let mut time = |who: &str, path: &str, player: &dyn Fn(u32) -> u32| -> Result<()> {
        let mut times = Vec::new();
        for repeat in 0..REPEATS {
            let (time, reply) = get(player(repeat), path)?;
            let found =
                reply["total"].as_u64().or(reply["rows"].as_array().map(|rows| rows.len() as u64));
            ensure!(found != Some(0), "{path} found nothing, so its time says nothing");
            times.push(time);
        }
        times.sort();
        let median = times[times.len() / 2];
        let worst = times[times.len() - 1];
        println!("{median:>9.2?} median {worst:>9.2?} worst  {who}: {path}");
        slowest = slowest.max(worst);
        Ok(())
    };
    let regular = format!("{} matches", matches / REGULAR_EVERY);
    let players = matches / 10;
    for (number, query) in (0..).zip(HISTORIES) {
        // A new player each time, so that the server has none of their rows at hand.
        let path = format!("matches?{query}");
        time("40 matches", &path, &|repeat| (repeat * 4999 + number * 7) % players)?;
        time(&regular, &path, &|_| REGULAR)?;
    }
    time("one match", &format!("matches/{}", match_id(0)), &|_| REGULAR)?;
    for (game, period) in
        [("", "all"), ("", "week"), ("ranking-file", "all"), ("scroll-soul", "month")]
    {
        for by in ["best", "total", "wins"] {
            time("top 100", &format!("leaderboard?game={game}&period={period}&by={by}"), &|_| 0)?;
        }
    }
    println!("{matches} matches of {players} players: the slowest request took {slowest:.2?}");
    Ok(())
}
