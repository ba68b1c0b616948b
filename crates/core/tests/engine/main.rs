//! The engine's promises, tried on a small game.

mod endless;
mod entities;
mod feed;
mod golden;
mod jar;
mod journal;
mod long_lists;
mod matches;
mod packs;
mod results;
mod saves;
mod seats;
mod settings;
mod shortlist;
mod teams;
mod upgrades;
