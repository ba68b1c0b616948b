//! Identity Crisis, played through the engine.

mod bot;
mod drafts;
mod guessing;
mod hints;
mod history;
mod kit;
mod lists;
mod matching;
mod old_rules;
mod pack;
mod presence;
mod room;
mod sheets;
mod turns;
mod views;
