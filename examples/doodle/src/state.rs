//! A match's data. The engine clones it for every action, so whatever can grow is a `LongList`.

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Millis, Seat};

use crate::drawing::Drawing;
use crate::view::{Guess, Phase};

/// A match, secrets and all.
#[derive(Clone, Serialize, Deserialize)]
pub struct Doodle {
    /// The words on offer in each turn, as positions in the pack. This turn's come first, and the
    /// one that is chosen moves to the very front.
    pub offers: Vec<[u32; 3]>,
    /// The words that have been chosen, for the history.
    pub(crate) drawn: Vec<u32>,
    pub(crate) scores: Vec<Points>,
    pub(crate) round: u32,
    pub(crate) turn: Turn,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Points {
    pub guessing: i32,
    pub drawing: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Turn {
    pub drawer: Seat,
    pub phase: Phase,
    pub ends_at: Millis,
    pub gives_up_at: Option<Millis>,
    /// When each hint is due, and the place of its letter.
    pub hints: Vec<(Millis, usize)>,
    pub hints_shown: usize,
    pub drawing: Drawing,
    pub guesses: LongList<Guess>,
    pub efforts: Vec<Effort>,
}

/// What one player has done in this turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Effort {
    pub guesses: u32,
    pub near_miss: Option<String>,
    pub has_guessed: bool,
    pub gained: i32,
}

impl Turn {
    pub fn new(drawer: Seat, choose_by: Millis, seats: usize) -> Self {
        Self {
            drawer,
            phase: Phase::Choosing,
            ends_at: choose_by,
            gives_up_at: None,
            hints: Vec::new(),
            hints_shown: 0,
            drawing: Drawing::default(),
            guesses: LongList::new(),
            efforts: vec![Effort::default(); seats],
        }
    }
}
