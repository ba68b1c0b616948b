//! What a player can send, and why it may be refused.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use shindig_core::Rejection;

pub(crate) const QUESTION_CHARS: RangeInclusive<usize> = 3..=200;
pub(crate) const GUESS_CHARS: RangeInclusive<usize> = 1..=100;

pub(crate) const NOT_YOUR_TURN: Rejection =
    Rejection::fixed("NOT_YOUR_TURN", "It is someone else's turn to ask.");
pub(crate) const OWN_QUESTION: Rejection =
    Rejection::fixed("OWN_QUESTION", "You cannot vote on your own question.");
pub(crate) const ALREADY_VOTED: Rejection =
    Rejection::fixed("ALREADY_VOTED", "You have already answered this question.");
pub(crate) const ALREADY_GUESSED: Rejection =
    Rejection::fixed("ALREADY_GUESSED", "You have already used that guess.");
pub(crate) const ALREADY_SOLVED: Rejection =
    Rejection::fixed("ALREADY_SOLVED", "You already know who you are.");
pub(crate) const EARLY_GUESS_DISABLED: Rejection =
    Rejection::fixed("EARLY_GUESS_DISABLED", "Early guesses are off in this match.");

/// A player's move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Input {
    /// The asker's question, of 3 to 200 characters.
    #[serde(rename = "IC_ASK_QUESTION")]
    AskQuestion { question: String },
    /// An answer to it.
    #[serde(rename = "IC_VOTE")]
    Vote { vote: Vote },
    /// No answer: the voter is done, and is not in the tally.
    #[serde(rename = "IC_ABSTAIN")]
    Abstain {},
    /// The one guess before the questions run out, of up to 100 characters.
    #[serde(rename = "IC_EARLY_GUESS")]
    EarlyGuess { guess: String },
    /// The one guess after them.
    #[serde(rename = "IC_FINAL_GUESS")]
    FinalGuess { guess: String },
    /// What is typed of it so far, which counts if time runs out. It may be empty.
    #[serde(rename = "IC_DRAFT_GUESS")]
    DraftGuess { guess: String },
    /// The asker gives up their turn, as if its time had run out.
    #[serde(rename = "IC_PASS")]
    Pass {},
}

/// An answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Vote {
    Yes,
    No,
    Maybe,
}

/// `text` without the space around it, if its length is then within `chars`.
pub(crate) fn trimmed(
    what: &str,
    text: &str,
    chars: RangeInclusive<usize>,
) -> Result<String, Rejection> {
    let text = text.trim();
    if chars.contains(&text.chars().count()) {
        return Ok(text.to_owned());
    }
    let (min, max) = chars.into_inner();
    Err(Rejection::invalid(format!("A {what} must have {min} to {max} characters.")))
}
