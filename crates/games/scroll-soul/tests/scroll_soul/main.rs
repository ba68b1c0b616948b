//! Scroll Soul through its public interface.

mod ads;
mod bots;
mod contracts;
mod course;
mod ending;
mod moving;
mod play;
mod settings;
