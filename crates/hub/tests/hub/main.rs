//! A hub and its clients under a fake clock.

mod batches;
mod bounds;
mod counting;
mod crowd;
mod edits;
mod fog;
mod index;
mod lists;
mod pace;
mod phones;
mod seats;
mod secrets;
mod sequences;
mod team_chat;
mod ticks;
mod world;
