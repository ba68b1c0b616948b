//! A hub and its clients under a fake clock.

mod batches;
mod bounds;
#[path = "../../../lobby/tests/lobby/keeper.rs"]
mod keeper;
mod phones;
mod seats;
mod secrets;
mod sequences;
mod world;
