//! The in-process workloads. Criterion, the instruction counts and the peer comparison all run
//! these same scenes.

mod scenes;

pub use scenes::{SCENES, Step, packs, registry, scene};
