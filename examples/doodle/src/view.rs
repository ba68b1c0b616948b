//! What the screens and the bots are shown.

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Millis, Seat};
use ts_rs::TS;

use crate::drawing::Piece;

/// The parts of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// The drawer picks one of three words.
    Choosing,
    /// The drawer draws, and the others guess.
    Drawing,
    /// Everyone sees the word.
    Reveal,
}

/// All that one viewer may see.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The part of the turn.
    pub phase: Phase,
    /// When the phase ends, at the latest.
    pub ends_at: Millis,
    /// When the turn is given up, if the page stays blank or the players whom it needs stay away.
    pub gives_up_at: Option<Millis>,
    /// From 1. Everyone draws once in a round.
    pub round: u32,
    /// How many rounds the match has.
    pub rounds: u32,
    /// What the host asks of every drawer, such as "Use your other hand". It may be empty.
    pub house_rule: String,
    /// Whose turn it is.
    pub drawer: Seat,
    /// The words on offer. It is empty except for the drawer, while they choose.
    pub choices: Vec<String>,
    /// The word, for the drawer, for those who have guessed it, and for everyone at the reveal.
    pub word: Option<String>,
    /// The word with `_` for each letter that no hint has shown, as in `_c_ _r___`. It is empty
    /// while the drawer chooses.
    pub pattern: String,
    /// The page, oldest piece first.
    pub drawing: LongList<Piece>,
    /// This turn's public guesses, oldest first.
    pub guesses: LongList<Guess>,
    /// The viewer's own latest guess that was close, which nobody else is shown.
    pub near_miss: Option<String>,
    /// By seat.
    pub players: Vec<Player>,
}

/// A guess as everyone sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Guess {
    /// Who made it.
    pub seat: Seat,
    /// What they typed if it was wrong, and `null` if it was right.
    pub text: Option<String>,
}

/// A line of the scoreboard.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Player {
    /// The player's name.
    pub name: String,
    /// Their points in the match, with this turn's.
    pub score: i32,
    /// Their points in this turn.
    pub gained: i32,
    /// Whether they have guessed this turn's word.
    pub has_guessed: bool,
    /// Whether they have left the match.
    pub has_left: bool,
}

/// A moment for a sound or a toast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// Someone guessed the word.
    Guessed {
        /// Who did.
        seat: Seat,
    },
    /// The viewer's own guess was close.
    NearMiss,
    /// A letter was shown.
    Hint,
}
