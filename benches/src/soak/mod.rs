//! Whether memory stays flat while bots play match after match and other parties come and go.

mod churn;
mod party;
mod shared;

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use shindig_harness::{Process, shindig_path};

use self::churn::Churn;
use crate::process::Server;

/// The usual 30 minutes would have rooms piling up for half of the run.
const EMPTY_ROOM_WAIT_SECONDS: u64 = 60;
const SAMPLE_SECONDS: u64 = 10;
const VERDICT_MINUTES: u64 = 20;

/// Each figure, with the growth that is still taken for noise.
const FIGURES: [(&str, f64); 3] = [("KiB resident", 0.1), ("rooms", 0.2), ("sockets", 0.2)];

type Sample = [u64; FIGURES.len()];

/// `shindig load`, which is killed when this is dropped.
struct Load(Process);

impl Load {
    fn start(url: &str, game: &str, rooms: u32, seconds: u64) -> Result<Self> {
        let mut load = Command::new(shindig_path());
        load.args(["load", url, "--game", game, "--input-hz", "15"]).stdout(Stdio::null());
        load.args(["--rooms", &rooms.to_string(), "--seconds", &seconds.to_string()]);
        Ok(Self(Process::spawn(&mut load)))
    }

    fn has_ended(&mut self) -> Result<bool> {
        let status = self.0.child.try_wait()?;
        ensure!(status.is_none_or(|status| status.success()), "the load failed");
        Ok(status.is_some())
    }
}

struct Watched {
    server: Server,
    http: ureq::Agent,
    metrics_url: String,
}

impl Watched {
    fn metric(&self, name: &str) -> Result<u64> {
        let text = self.http.get(&self.metrics_url).call()?.into_body().read_to_string()?;
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("shindig_{name} ")));
        Ok(value.with_context(|| format!("there is no metric {name}"))?.parse()?)
    }

    fn sample(&self) -> Result<Sample> {
        Ok([self.server.memory_kib()?, self.metric("rooms")?, self.server.sockets()?])
    }
}

pub fn run(rooms: u32, minutes: u64, quick: bool) -> Result<()> {
    let (rooms, seconds) = if quick { (2, 3) } else { (rooms, minutes * 60) };
    let folder = tempfile::tempdir()?;
    let mut serve = Command::new(shindig_path());
    serve.args(["serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0"]);
    serve.args(["--no-address-limits", "--empty-room-wait", &EMPTY_ROOM_WAIT_SECONDS.to_string()]);
    let server = Server::start(serve.env("SHINDIG_DATABASE", folder.path().join("soak.db")))?;
    let metrics = server.process.next_address().context("the server has no metrics")?;
    let metrics_url = format!("http://{metrics}/metrics");
    let http = Server::http_config().max_idle_connections(0).build().into();
    let watched = Watched { server, http, metrics_url };
    let idle = watched.sample()?;
    println!("at the start: {}", describe(idle));

    let mut steady = Load::start(&watched.server.url, "pixel-pushers", rooms, seconds)?;
    let mut churn = Churn::new(&watched.server.url, watched.http.clone())?;
    let began = Instant::now();
    let mut samples = Vec::new();
    let mut is_flat = true;
    while !steady.has_ended()? {
        churn.step()?;
        let due = (samples.len() as u64 + 1) * SAMPLE_SECONDS;
        if due <= began.elapsed().as_secs().min(seconds) {
            let sample = watched.sample()?;
            samples.push(sample);
            if due.is_multiple_of(60) {
                println!("after {} min: {}", due / 60, describe(sample));
            }
            if due.is_multiple_of(VERDICT_MINUTES * 60) && due < seconds {
                is_flat &= judge(&samples);
            }
        }
    }
    let share = watched.server.cpu()?.div_duration_f64(began.elapsed()) * 100.0;
    let results = watched.metric("results_total")?;
    println!("{churn}; {results} results stored; the server used {share:.1} % of a core");
    if quick {
        return Ok(());
    }
    is_flat &= judge(&samples);
    churn.finish()?;
    wait_until_empty(&watched, idle)?;
    ensure!(is_flat, "something grew");
    println!("flat");
    Ok(())
}

/// Compares the second quarter of the samples with the last. The first is for warming up.
fn judge(samples: &[Sample]) -> bool {
    let quarter = samples.len() / 4;
    let mut is_flat = true;
    for (index, (name, noise)) in FIGURES.into_iter().enumerate() {
        let mean = |from: usize| {
            let sum: u64 = samples[from..from + quarter].iter().map(|sample| sample[index]).sum();
            sum as f64 / quarter as f64
        };
        let early = mean(quarter);
        let late = mean(samples.len() - quarter);
        let growth = late / early - 1.0;
        let verdict = if growth <= noise { "flat" } else { "GROWING" };
        println!("  {name}: {early:.0}, then {late:.0} ({:+.1} %): {verdict}", growth * 100.0);
        is_flat &= growth <= noise;
    }
    is_flat
}

/// Once everyone has gone, every room and socket must go too.
fn wait_until_empty(watched: &Watched, [_, _, idle_sockets]: Sample) -> Result<()> {
    let gives_up_at = Instant::now() + Duration::from_secs(2 * EMPTY_ROOM_WAIT_SECONDS);
    loop {
        let sample @ [_, rooms, sockets] = watched.sample()?;
        if rooms == 0 && sockets <= idle_sockets {
            println!("once everyone has gone: {}", describe(sample));
            return Ok(());
        }
        ensure!(Instant::now() < gives_up_at, "left behind: {}", describe(sample));
        sleep(Duration::from_secs(1));
    }
}

fn describe(sample: Sample) -> String {
    let parts = sample.iter().zip(FIGURES).map(|(value, (name, _))| format!("{value} {name}"));
    parts.collect::<Vec<_>>().join(", ")
}
