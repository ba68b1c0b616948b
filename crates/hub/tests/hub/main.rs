//! A hub and its clients under a fake clock.

mod batches;
mod bounds;
mod index;
mod phones;
mod seats;
mod secrets;
mod sequences;
mod ticks;
mod world;
