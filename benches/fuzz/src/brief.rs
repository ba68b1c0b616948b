//! A few seconds of a target, with no instrumentation: its seeds, and then blind changes to them.
//!
//! Every run tries the same inputs, so a failure is never a matter of luck.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::time::Instant;

use shindig_core::Rng;

use crate::mutate::change_text;
use crate::targets::Target;

/// Each seed is changed again and again, and started afresh after this many changes.
const CHANGES_IN_A_ROW: usize = 4;
const MAX_BYTES: usize = 4096;

/// The seeds are in `seeds/made/NAME`. If the process dies, the input is left in `found/NAME`.
pub fn run(target: &Target) -> io::Result<()> {
    let began = Instant::now();
    let name = target.name;
    let found = format!("found/{name}");
    let mut file = File::create(&found)?;
    let mut try_input = |input: &[u8]| {
        file.rewind()?;
        file.write_all(input)?;
        file.set_len(input.len() as u64)?;
        target.try_input(input);
        io::Result::Ok(())
    };
    let seeds = read_seeds(name)?;
    seeds.iter().try_for_each(|seed| try_input(seed))?;

    let rng = &mut Rng::new(1);
    let rows = mutations(name) / CHANGES_IN_A_ROW;
    for seed in seeds.iter().cycle().take(rows) {
        let mut input = seed.clone();
        for _ in 0..CHANGES_IN_A_ROW {
            let changed = target.is_text.then(|| change_text(&input, rng)).flatten();
            input = changed.unwrap_or_else(|| change_bytes(&input, rng));
            input.truncate(MAX_BYTES);
            try_input(&input)?;
        }
    }
    println!(
        "{name}: {} seeds, {} mutations, {:.1?}",
        seeds.len(),
        mutations(name),
        began.elapsed()
    );
    fs::remove_file(found)
}

/// Fewer for the targets that play matches.
fn mutations(name: &str) -> usize {
    match name {
        "journals" | "wire" => 400,
        "packs" => 1000,
        _ => 8000,
    }
}

fn read_seeds(name: &str) -> io::Result<Vec<Vec<u8>>> {
    let files = fs::read_dir(format!("seeds/made/{name}"))?;
    let mut seeds = files.map(|file| fs::read(file?.path())).collect::<io::Result<Vec<_>>>()?;
    seeds.sort();
    assert!(seeds.first().is_some_and(|least| !least.is_empty()), "a seed of {name} is missing");
    Ok(seeds)
}

/// Flips a bit, or replaces, repeats or removes a few bytes.
fn change_bytes(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let start = rng.below(input.len() as u32 + 1) as usize;
    let end = input.len().min(start + 1 + rng.below(8) as usize);
    let old = &input[start..end];
    let new = match (rng.below(4), old) {
        (0, [first, rest @ ..]) => [&[first ^ (1 << rng.below(8))], rest].concat(),
        (1, _) => old.repeat(2),
        (2, _) => Vec::new(),
        _ => (0..=rng.below(8)).map(|_| rng.below(256) as u8).collect(),
    };
    [&input[..start], &new, &input[end..]].concat()
}
