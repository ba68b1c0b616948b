//! The private duel under a fake clock.

mod recovery;
mod rounds;
mod seats;
mod table;
