//! Each check passes an honest game, and catches the fault that it is there for.

mod contracts;
mod cost;
mod guessing;
mod masks;
mod order;
mod riddle;
mod secrecy;
mod settings;
mod upgrades;
