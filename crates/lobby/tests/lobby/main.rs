//! Rooms, driven as a host program would drive them.

mod absence;
mod admission;
mod chaos;
mod chat;
mod content;
mod evening;
mod host;
mod kinds;
mod membership;
mod names;
mod pauses;
mod phases;
mod race;
mod recovery;
mod roster;
mod saves;
mod seats;
mod size;
mod team_chat;
mod teams;
mod wins;
