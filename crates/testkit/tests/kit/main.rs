//! Each check passes an honest game, and catches the fault that it is there for.

mod contracts;
mod masks;
mod secrecy;
mod settings;
mod upgrades;
