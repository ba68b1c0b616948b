//! Instruction counts, which are the same on a busy machine as on a quiet one.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use shindig_benches::scene;

const BASELINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/instructions.json");
const ALLOWED_RISE: f64 = 0.10;

/// The hot paths, each with enough steps to cover a whole match.
const COUNTED: [(&str, u64); 10] = [
    ("pixel-pushers/tick", 10_000),
    ("pixel-pushers/tick-and-frame", 10_000),
    ("pixel-pushers/heading", 10_000),
    ("pixel-pushers/save", 100),
    ("codec/decode", 1000),
    ("scroll-soul/tick", 4000),
    ("identity-crisis/input-8", 500),
    ("ranking-file/input-16", 500),
    ("vote/move-8", 800),
    ("ranking-file/pack-csv-10k", 1),
];

/// Counts the hot paths' instructions with valgrind, and fails on a rise of 10 %.
#[derive(Parser)]
struct Cli {
    /// Make these counts the baseline
    #[arg(long)]
    update: bool,
    /// Only run this scene, as for a profiler
    #[arg(requires = "steps")]
    name: Option<String>,
    /// For this many steps
    steps: Option<u64>,
    /// Cargo passes this.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> Result<()> {
    let Cli { update, name, steps, .. } = Cli::parse();
    let Some((name, steps)) = name.zip(steps) else { return check(update) };
    let mut step = scene(&name).context("there is no such scene")?;
    (0..steps).for_each(|_| step());
    Ok(())
}

/// Compares each count with the baseline, or makes it the baseline.
fn check(update: bool) -> Result<()> {
    let baseline: BTreeMap<String, u64> = serde_json::from_slice(&std::fs::read(BASELINE)?)?;
    let mut counts = BTreeMap::new();
    let mut risen = Vec::new();
    for (name, steps) in COUNTED {
        let each = (count(name, steps)? - count(name, 0)?) / steps;
        let change =
            baseline.get(name).map_or(f64::INFINITY, |&old| each as f64 / old as f64 - 1.0);
        println!("{name:32} {each:>12} instructions {:+7.1} %", change * 100.0);
        risen.extend((change > ALLOWED_RISE).then_some(name));
        counts.insert(name, each);
    }
    if update {
        return Ok(std::fs::write(BASELINE, serde_json::to_string_pretty(&counts)? + "\n")?);
    }
    ensure!(risen.is_empty(), "{risen:?} rose by over 10 %; if that is meant, pass --update");
    Ok(())
}

fn count(name: &str, steps: u64) -> Result<u64> {
    let profile = tempfile::NamedTempFile::new()?;
    let run = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(format!("--cachegrind-out-file={}", profile.path().display()))
        .arg(std::env::current_exe()?)
        .args([name, &steps.to_string()])
        .output()
        .context("cannot run valgrind")?;
    ensure!(run.status.success(), "{name} failed: {}", String::from_utf8_lossy(&run.stderr));
    let profile = std::fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("summary:"));
    Ok(total.context("valgrind gave no total")?.trim().parse()?)
}
