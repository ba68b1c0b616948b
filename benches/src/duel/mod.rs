//! Whole duels between bots, through a network that delays and stalls. Each player drops once.

mod network;
mod player;

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hdrhistogram::Histogram;
use serde::Deserialize;
use serde_json::{Value, json};
use shindig_core::Registry;
use shindig_harness::shindig_path;
use shindig_token_race::TokenRace;

use self::network::{DELAY_MS, Network, STALL_CHANCE, STALL_MS};
use self::player::{Plan, Ticket};
use crate::process::Server;

/// Duels start over this long, as they would not all at once.
const OPENING: Duration = Duration::from_secs(2);
const COUNTDOWN: Duration = Duration::from_secs(3);
const TICK_MICROS: u64 = 50_000;

#[derive(Deserialize)]
struct Issued {
    key: String,
}

pub fn run(duels: usize, quick: bool) -> Result<()> {
    let (duels, ticks) = if quick { (duels.min(3), 50) } else { (duels, 1200) };
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("duel.db");
    let mut keys = Vec::new();
    for batch in vec![(); 2 * duels].chunks(1000) {
        let issue = ["admin", "duel", "issue", "--json", "--count", &batch.len().to_string()];
        let issued =
            Command::new(shindig_path()).args(issue).env("SHINDIG_DATABASE", &database).output()?;
        keys.extend(serde_json::from_slice::<Vec<Issued>>(&issued.stdout)?);
    }
    let server = Server::shindig(&database)?;
    let idle_kib = server.memory_kib()?;
    let pairs = keys.chunks(2).map(|pair| seat(&server, pair));
    let tickets: Vec<[Ticket; 2]> = pairs.collect::<Result<_>>()?;

    let network = Network::to(&server.url)?;
    let game = Registry::new().with::<TokenRace>().get("token-race")?.clone();
    let plan =
        &Plan { game, proxy: network.proxy.address, ticks, yet_to_return: (2 * duels).into() };
    let (all_timings, cpu, kib) = thread::scope(|scope| {
        let mut players = Vec::new();
        for (number, ticket) in tickets.as_flattened().iter().enumerate() {
            players.push(scope.spawn(move || player::play(plan, ticket, number as u64)));
            thread::sleep(OPENING / (2 * duels) as u32);
        }
        // The stretch in which every duel is being played.
        thread::sleep(COUNTDOWN);
        let began = Instant::now();
        let before = server.cpu()?;
        thread::sleep(Duration::from_micros(TICK_MICROS) * ticks * 9 / 10);
        let cpu = (server.cpu()? - before).div_duration_f64(began.elapsed());
        let kib = server.memory_kib()?;
        let all_timings =
            players.into_iter().map(|player| player.join().expect("no player panics"));
        anyhow::Ok((all_timings.collect::<Vec<_>>(), cpu, kib))
    })?;
    let traffic = network.stop();

    let (told, failures): (Vec<_>, Vec<_>) = all_timings.into_iter().partition(Result::is_ok);
    let all_timings: Vec<_> = told.into_iter().flatten().collect();
    let seconds = f64::from(ticks) / 20.0 * (2 * duels) as f64;
    println!(
        "{duels} duels of {ticks} ticks; each way {DELAY_MS:?} ms, and {} % of packets {STALL_MS:?} ms more",
        STALL_CHANCE * 100.0
    );
    println!("players who failed: {} of {}", failures.len(), 2 * duels);
    let [least, most] = &traffic.lateness;
    let [surely, perhaps] = [least, most].map(|bound| bound.count_between(TICK_MICROS, u64::MAX));
    println!("frames sent a whole tick late: {surely} to {perhaps} of {}", most.len());
    print_spread("lateness of a frame as it left the server, at least", least);
    print_spread("lateness of a frame as it left the server, at most", most);
    print_times(
        "input to the frame that has it",
        all_timings.iter().flat_map(|one| &one.latencies),
    )?;
    print_times(
        "dialling again to resynchronised",
        all_timings.iter().flat_map(|one| &one.resync),
    )?;
    print_times("end of a round to recorded", all_timings.iter().flat_map(|one| &one.recording))?;
    println!("server: {:.1} % of a core, {kib} KiB ({idle_kib} KiB before any duel)", cpu * 100.0);
    let [up, down] = traffic.bytes.map(|bytes| bytes as f64 / seconds);
    println!("a player, with handshakes and framing: {down:.0} B/s down, {up:.0} B/s up");
    failures.into_iter().try_for_each(|failure| failure.map(drop)).context("a player failed")
}

/// Signs two in, and has the first open a room. The second needs the invitation, which only the
/// first's socket is told.
fn seat(Server { http, url, .. }: &Server, pair: &[Issued]) -> Result<[Ticket; 2]> {
    let post = |path: &str, cookie: &str, body: Value| {
        let request = http.post(format!("{url}/duel/api/{path}")).header("cookie", cookie);
        let mut reply = request.content_type("application/json").send(body.to_string())?;
        let lines = reply.headers().get_all("set-cookie").iter().flat_map(|line| line.to_str());
        let cookie = lines.flat_map(|line| line.split(';').next()).collect::<Vec<_>>().join("; ");
        anyhow::Ok((cookie, reply.body_mut().read_to_string()?.parse::<Value>()?))
    };
    let [host, guest] = [0, 1].map(|seat| post("session", "", json!({ "key": pair[seat].key })));
    let cookies = [host?.0, guest?.0];
    let opened = post("rooms", &cookies[0], json!({ "requestId": "1" }))?.1;
    let room = opened["room"].as_str().context("no room was opened")?;
    let tickets = cookies.map(|cookie| Ticket { room: room.into(), cookie });
    let invitation = player::invitation(url.trim_start_matches("http://").parse()?, &tickets[0])?;
    let joined = post("seats", &tickets[1].cookie, json!({ "invitation": invitation }))?.1;
    ensure!(joined["room"] == room, "the guest was seated elsewhere");
    Ok(tickets)
}

fn print_times<'a>(what: &str, mut times: impl Iterator<Item = &'a Duration>) -> Result<()> {
    let mut micros = Histogram::new(3)?;
    times.try_for_each(|time| micros.record(time.as_micros() as u64))?;
    print_spread(what, &micros);
    Ok(())
}

fn print_spread(what: &str, micros: &Histogram<u64>) {
    let [p50, p95, p99, max] =
        [0.5, 0.95, 0.99, 1.0].map(|share| micros.value_at_quantile(share) as f64 / 1000.0);
    let count = micros.len();
    if count > 0 {
        println!(
            "{what}: p50 {p50:.1}, p95 {p95:.1}, p99 {p99:.1}, max {max:.1} ms ({count} times)"
        );
    }
}
