//! What a player can send.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::drawing::Piece;

/// What a player can send. Only the drawer sends anything but a guess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Input {
    /// Picks the word to draw.
    Choose {
        /// Its place in the view's `choices`.
        index: u8,
    },
    /// Begins a stroke, or carries one on.
    Stroke(Piece),
    /// Takes back every piece of the last stroke.
    Undo,
    /// Wipes the page.
    Clear,
    /// Tries a word.
    Guess {
        /// From 1 to 60 characters.
        text: String,
    },
}
