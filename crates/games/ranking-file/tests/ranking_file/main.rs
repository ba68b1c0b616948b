//! Ranking File, played through the engine.

mod history;
mod idlers;
mod kit;
mod pack;
mod presence;
mod room;
mod rounds;
mod scoring;
mod sheets;
