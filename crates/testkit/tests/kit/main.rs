//! Each check passes an honest game, and catches the fault that it is there for.

mod contracts;
mod fog;
mod guessing;
mod haunt;
mod long_lists;
mod masks;
mod order;
mod riddle;
mod secrecy;
mod settings;
mod upgrades;
