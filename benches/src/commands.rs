//! The command line, from starting the process to its end.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use shindig_benches::{packs, registry};
use shindig_harness::shindig_path;

pub fn run(quick: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let time = |line: String| -> Result<()> {
        let mut command = Command::new(shindig_path());
        command.args(line.split(' ')).current_dir(&folder).stdout(Stdio::null());
        let mut best = Duration::MAX;
        for _ in 0..if quick { 1 } else { 5 } {
            let began = Instant::now();
            ensure!(command.status()?.success(), "shindig {line} failed");
            best = best.min(began.elapsed());
        }
        println!("{:>7.1} ms  shindig {line}", best.as_secs_f64() * 1000.0);
        Ok(())
    };
    time("games --json".into())?;
    for game in registry().iter().take(if quick { 1 } else { usize::MAX }) {
        let id = game.info().id;
        let most = game.info().max_players;
        time(format!("sim {id} --players {most} --seed 7 --record {id}.jsonl"))?;
        time(format!("replay {id}.jsonl --as 0 --json"))?;
    }
    for &count in if quick { &[10][..] } else { &[1000, 10_000] } {
        for (id, text) in [
            ("identity-crisis", packs::identities(count)),
            ("ranking-file", packs::categories(count)),
            ("pixel-pushers", packs::levels(count)),
        ] {
            std::fs::write(folder.path().join(format!("{count}-entries")), text)?;
            time(format!("check {id} {count}-entries"))?;
        }
    }
    Ok(())
}
