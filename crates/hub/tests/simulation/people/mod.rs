//! The rooms' people and their browsers.

mod cast;
mod conduct;
mod lies;
mod player;
mod tab;

pub use cast::{COOKIE_MARK, Kind, KnownRoom, Part, Person, Visitor};
pub use tab::{Habit, Tab};
