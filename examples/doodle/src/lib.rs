//! Doodle: one player draws a word, and the others race to guess it. Start with `rules.rs`.

mod bot;
mod drawing;
mod history;
mod info;
mod input;
mod rules;
mod sketch;
mod spelling;
mod state;
mod view;
mod words;

pub use drawing::{MAX_POINTS, Piece};
pub use input::Input;
pub use rules::{MAX_GUESSES, PATIENCE};
pub use state::Doodle;
pub use view::{Event, Guess, Phase, Player, View};
pub use words::Word;
