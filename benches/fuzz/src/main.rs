//! Feeds damaged input to everything that reads what a stranger wrote. `benches/fuzz/run` starts it.

#![cfg_attr(feature = "guided", no_main)]

#[cfg(not(feature = "guided"))]
mod brief;
mod games;
#[cfg(feature = "guided")]
mod guided;
mod heap;
mod mutate;
mod targets;

#[cfg(not(feature = "guided"))]
fn main() -> std::io::Result<()> {
    targets::TARGETS.iter().try_for_each(brief::run)
}
