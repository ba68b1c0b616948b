//! The engine's promises, tried on a small game.

mod endless;
mod feed;
mod golden;
mod jar;
mod journal;
mod matches;
mod packs;
mod results;
mod settings;
