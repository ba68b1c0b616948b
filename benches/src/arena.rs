//! One room of Arena's bots over real sockets, beside a server with no game and as many sockets.

use std::ops::Range;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use arena::{Arena, SeenBullet};
use serde_json::Value;
use shindig_core::{Frame, Millis, Registry, Seat, Setup, To, Viewer};

use crate::cpu::CpuClock;
use crate::process::{LOAD_CORE, Server, pinned};
use crate::rooms::wire::Socket;
use crate::rooms::{Contender, Crowd, INPUTS_PER_SECOND, floor};

const SIZES: [usize; 3] = [10, 16, 100];
/// Time to join, and for the air to fill with bullets.
const WARM_UP: Duration = Duration::from_secs(8);

pub fn run(only: Option<usize>, seconds: u64, quick: bool) -> Result<()> {
    let sizes = only.or(quick.then_some(4)).map_or(SIZES.into(), |players| vec![players]);
    let second = Duration::from_secs(1);
    let window =
        if quick { second..2 * second } else { WARM_UP..WARM_UP + second * seconds as u32 };
    println!(
        "| Players | Entities | Bullets | Seen by a player | Bytes a second | CPU, µs a second \
         | No game | No game, reading late |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for players in sizes {
        let Census { entities, bullets, seen } = Census::take(players, &window)?;
        let (bytes, cpu) = play(players, &window)?;
        print!("| {players} | {entities:.0} | {bullets:.0} | {seen:.0} | {bytes:.0} | {cpu:.0} |");
        for contender in [Contender::Floor, Contender::LateFloor] {
            let floor = floor_cpu(contender, players, (window.end - window.start) / 2)?;
            print!(" {floor:.0} ({:.2}×) |", cpu / floor);
        }
        println!();
    }
    Ok(())
}

/// Means over the frames of a match that the same bots play in this process. A spectator on the
/// measured server would add to its work.
struct Census {
    entities: f64,
    bullets: f64,
    seen: f64,
}

impl Census {
    fn take(players: usize, window: &Range<Duration>) -> Result<Self> {
        let games = Registry::new().with::<Arena>();
        let mut table = games.get("arena")?.bot_table(Setup::numbered(1, players), To::ALL)?;
        let size = |frame: &Frame| frame.tables.iter().map(|one| one.ids.len()).sum::<usize>();
        let mut samples = Vec::new();
        for at in (window.start.as_millis()..window.end.as_millis()).step_by(200) {
            table.advance_documents(Millis(at as u64), &mut |_, _| {});
            let frame = |viewer| table.feed().frame_for(viewer).context("a viewer has no frame");
            let world = frame(Viewer::Spectator)?;
            let seen = Seat::all(players).map(|seat| frame(Viewer::Player(seat)).map(size));
            let bullets = world.entities::<SeenBullet>().count();
            samples.push([size(world), bullets, seen.sum::<Result<usize>>()?]);
        }
        let mean = |part: usize| {
            samples.iter().map(|sample| sample[part] as f64).sum::<f64>() / samples.len() as f64
        };
        Ok(Self { entities: mean(0), bullets: mean(1), seen: mean(2) / players as f64 })
    }
}

/// Gives the bytes a second to a player, and the server's µs a second.
fn play(players: usize, window: &Range<Duration>) -> Result<(f64, f64)> {
    let program = std::env::current_exe()?.with_file_name("arena");
    ensure!(program.exists(), "build {} first", program.display());
    let folder = tempfile::tempdir()?;
    let server = Server::product(&program, folder.path().join("arena.db"))?;
    let load = pinned(LOAD_CORE, program)
        .args(["load", &server.url, "--json", "--game", "arena", "--rooms", "1"])
        .args(["--players", &players.to_string(), "--seconds", &window.end.as_secs().to_string()])
        .args(["--input-hz", &INPUTS_PER_SECOND.to_string()])
        .stdout(Stdio::piped())
        .spawn()?;
    std::thread::sleep(window.start);
    let cpu = cpu_during(&server, window.end - window.start, |length| {
        std::thread::sleep(length);
        Ok(())
    })?;
    let output = load.wait_with_output()?;
    ensure!(output.status.success(), "the load failed");
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let figure = |name: &str| report[name].as_f64().with_context(|| format!("no {name}"));
    ensure!(figure("refused")? + figure("errors")? == 0.0, "the match went wrong: {report}");
    eprintln!(
        "{players} players: {:.1} inputs and {:.1} frames a second each",
        figure("inputsPerSecond")?,
        figure("framesPerSecond")?
    );
    Ok((figure("bytesPerSecond")?, cpu))
}

fn floor_cpu(contender: Contender, players: usize, length: Duration) -> Result<f64> {
    let server = floor::start(1, players, contender == Contender::LateFloor)?;
    let mut crowd = Crowd::new(contender)?;
    (0..players).try_for_each(|_| crowd.add(Socket::connect(&server.url, "/")?))?;
    crowd.start_steering();
    crowd.play(length / 10)?;
    let cpu = cpu_during(&server, length, |length| crowd.play(length).map(drop));
    // The server goes first, or it would complain of every socket that closes.
    drop(server);
    cpu
}

/// In µs a second.
fn cpu_during(
    server: &Server,
    length: Duration,
    wait: impl FnOnce(Duration) -> Result<()>,
) -> Result<f64> {
    let mut clock = CpuClock::of(server);
    let before = clock.read()?;
    wait(length)?;
    Ok((clock.read()? - before).div_duration_f64(length) * 1e6)
}
