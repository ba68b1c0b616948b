//! Shindig beside its peers. Runs are interleaved, because a machine's speed drifts.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::{PEERS_FOLDER, SERVER_CORE, node, pinned};
use crate::rooms::Contender::{self, Colyseus, Floor, LateFloor, Shindig};
use crate::rooms::{Measure, measure};

const ROOMS: usize = 200;
const RUNS: usize = 5;
/// Long enough to take in the first magnet, 18 s into a match.
const COST_LENGTH: Duration = Duration::from_secs(20);
const CAPACITY_LENGTH: Duration = Duration::from_secs(5);
const LONGEST_P99_GAP_MS: f64 = 100.0;
/// The search for the most rooms has this resolution, and ends here.
const ROOM_STEP: usize = 25;
const MOST_ROOMS: usize = 1600;

/// The parts of the comparison.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// CPU, bytes and memory at 200 rooms
    Cost,
    /// The most rooms that play smoothly
    Capacity,
    /// Ticks and moves with no network
    InProcess,
}

/// Prints the comparison as a Markdown table.
pub fn compare(only: Option<Part>) -> Result<()> {
    type Rows = fn() -> Result<Vec<String>>;
    let parts: [(_, Rows); 3] =
        [(Part::Cost, cost), (Part::Capacity, capacity), (Part::InProcess, in_process)];
    let chosen = parts.into_iter().filter(|(part, _)| only.is_none_or(|only| only == *part));
    let rows = chosen.map(|(_, rows)| rows()).collect::<Result<Vec<_>>>()?;
    println!("| Measure | Shindig | Peer | | Shindig is better by | Target | Met |");
    println!("|---|--:|---|--:|--:|--:|---|");
    rows.concat().iter().for_each(|row| println!("{row}"));
    Ok(())
}

fn cost() -> Result<Vec<String>> {
    let [ours, colyseus, floor, late] =
        interleave([Shindig, Colyseus, Floor, LateFloor], |contender| {
            let run = measure(*contender, ROOMS, COST_LENGTH)?;
            ensure!(run.kept_up(), "{contender:?} did not keep up; is the machine busy?");
            Ok(run)
        })?;
    let row = |name, peer, runs: &[Measure], figure: fn(&Measure) -> f64, target| {
        let [ours, theirs] = [&ours, runs].map(|runs| median(runs.iter().map(figure)));
        row(name, ours, peer, theirs, theirs / ours, target)
    };
    let cpu_name = "CPU, µs a room-second";
    let cpu = |run: &Measure| run.cpu_micros_per_room_second;
    Ok(vec![
        row(cpu_name, "Colyseus", &colyseus, cpu, Some(2.5)),
        row(cpu_name, "no game", &floor, cpu, Some(1.0 / 1.15)),
        row(cpu_name, "no game, reading late", &late, cpu, None),
        row(
            "Bytes a second to a player",
            "Colyseus",
            &colyseus,
            |run| run.payload_bytes,
            Some(3.0),
        ),
        row("Memory, KiB a room", "Colyseus", &colyseus, |run| run.kib_per_room, Some(20.0)),
    ])
}

fn capacity() -> Result<Vec<String>> {
    let contenders = [Shindig, Colyseus, Floor];
    let mut bounds = contenders.map(|_| (0, MOST_ROOMS));
    for _ in 0..(MOST_ROOMS / ROOM_STEP).ilog2() {
        for (contender, (held, failed)) in contenders.into_iter().zip(&mut bounds) {
            let rooms = usize::midpoint(*held, *failed);
            // One stall of the machine must not rule out half of the range.
            *(if (0..2).any(|_| holds(contender, rooms)) { held } else { failed }) = rooms;
        }
    }
    ensure!(bounds.iter().all(|&(held, _)| held > 0), "one of the servers held no rooms at all");
    let [ours, colyseus, floor] = bounds.map(|(held, _)| held as f64);
    let name = "Rooms with a p99 gap within 100 ms";
    Ok(vec![
        row(name, ours, "Colyseus", colyseus, ours / colyseus, Some(3.0)),
        row(name, ours, "no game", floor, ours / floor, None),
    ])
}

fn holds(contender: Contender, rooms: usize) -> bool {
    measure(contender, rooms, CAPACITY_LENGTH)
        .inspect_err(|why| eprintln!("{contender:?}, {rooms} rooms: {why:#}"))
        .is_ok_and(|run| run.kept_up() && run.p99_gap_ms <= LONGEST_P99_GAP_MS)
}

fn in_process() -> Result<Vec<String>> {
    let rapier = pinned(SERVER_CORE, format!("{PEERS_FOLDER}/rapier/target/release/rapier-tick"));
    let pairs = [
        (
            "A tick and its frame, ns",
            "pixel-pushers/tick-and-frame",
            "Colyseus",
            node("colyseus/tick.mjs"),
            5.0,
        ),
        ("A tick, ns", "pixel-pushers/tick", "rapier2d", rapier, 20.0),
        ("A move and 8 views, ns", "vote/move-8", "boardgame.io", node("boardgame/vote.mjs"), 5.0),
    ];
    let compare = |(name, scene, peer, command, target)| {
        let mut own = pinned(SERVER_CORE, std::env::current_exe()?);
        own.args(["scene", scene]);
        let [ours, theirs] = interleave([own, command], printed_number)?.map(median);
        Ok(row(name, ours, peer, theirs, theirs / ours, Some(target)))
    };
    pairs.into_iter().map(compare).collect()
}

fn interleave<S, T, const N: usize>(
    mut subjects: [S; N],
    run: impl Fn(&mut S) -> Result<T>,
) -> Result<[Vec<T>; N]> {
    let mut results = std::array::from_fn(|_| Vec::new());
    for _ in 0..RUNS {
        for (subject, results) in subjects.iter_mut().zip(&mut results) {
            results.push(run(subject)?);
        }
    }
    Ok(results)
}

fn printed_number(command: &mut Command) -> Result<f64> {
    let output = command.stderr(Stdio::inherit()).output()?.stdout;
    let number = String::from_utf8_lossy(&output).trim().parse();
    number.with_context(|| format!("{command:?} printed no time; benches/peers/run installs it"))
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn row(name: &str, ours: f64, peer: &str, theirs: f64, ratio: f64, target: Option<f64>) -> String {
    let verdict = target.map_or("|".into(), |target| {
        format!("{target:.2}× | {}", if ratio >= target { "yes" } else { "**no**" })
    });
    format!("| {name} | {ours:.0} | {peer} | {theirs:.0} | {ratio:.2}× | {verdict} |")
}
