//! Pixel Pushers, played through the engine as a host would.

mod arena;
mod bots;
mod content;
mod contracts;
mod levels;
mod motion;
mod polarity;
mod presence;
mod scoring;
mod sizes;
mod walls;
