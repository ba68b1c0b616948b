//! Identity Crisis, played through the engine.

mod bot;
mod guessing;
mod history;
mod kit;
mod lists;
mod matching;
mod pack;
mod presence;
mod room;
mod sheets;
mod turns;
mod views;
