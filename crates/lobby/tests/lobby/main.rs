//! A party and a duel, driven as a host program would drive them.

mod absence;
mod admission;
mod chaos;
mod chat;
mod content;
mod duel;
mod evening;
#[path = "../../../core/tests/engine/fragile.rs"]
mod fragile;
mod host;
mod keeper;
mod membership;
mod names;
mod pauses;
mod phases;
mod race;
mod recovery;
mod roster;
mod saves;
mod seats;
mod wins;
