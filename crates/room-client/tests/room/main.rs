//! The shared room's tests, as one program.

mod boards;
mod harness;
mod pickups;
mod presence;
mod runs;
mod simulation;
mod traces;
