//! The shape of what a viewer is sent. A field that is null for some viewers says for whom.

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Millis, Seat};

use crate::Vote;

/// All that one viewer's screen is drawn from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The phase, with what only it shows.
    #[serde(flatten)]
    pub phase: PhaseView,
    /// When the phase ends.
    pub ends_at: Millis,
    /// How long it is given in all.
    pub phase_duration: Millis,
    /// From 1, counting skipped turns; 0 before the first.
    pub turn: u32,
    /// Players times questions per player.
    pub total_turns: u32,
    /// The order of turns.
    pub question_order: Vec<Seat>,
    /// Every player, in seat order.
    pub players: Vec<PlayerView>,
    /// The cards that the viewer may see, never their own. The audience sees only solved ones.
    pub other_players_identities: LongList<Card>,
    /// The viewer's own card, once it is solved or the results are in.
    pub my_identity: Option<Card>,
    /// The questions whose votes have been counted, oldest first.
    pub question_history: LongList<PastQuestion>,
    /// How many of their questions the viewer has not asked; 0 after an early guess.
    pub my_questions_remaining: u32,
    /// Whether an early guess would be taken now.
    pub can_early_guess: bool,
    /// What it would score if right.
    pub early_guess_points: Option<i32>,
    /// What it would score if wrong.
    pub early_guess_penalty: Option<i32>,
}

/// The part of a [`View`] that depends on the phase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "phase", rename_all = "SCREAMING_SNAKE_CASE", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum PhaseView {
    AssignmentReveal,
    Ask {
        is_my_turn: bool,
        asker_seat: Seat,
        asker_name: String,
        /// Absent for the asker and the audience.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "ts", ts(optional))]
        asker_identity: Option<String>,
        /// Which of the asker's own questions this is, from 1.
        question_number: u32,
        total_questions: u32,
        /// For the asker: the stock questions that they have not used, which bots can answer.
        suggestions: Vec<String>,
        /// False if the pack has no traits, so that bots abstain on stock questions too.
        bots_can_answer: bool,
    },
    Vote {
        current_question: OpenQuestion,
        /// Absent for the asker and the audience.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "ts", ts(optional))]
        asker_identity: Option<String>,
        /// False for the asker, a watcher, and anyone who has voted or abstained.
        can_vote: bool,
        my_vote: Option<Vote>,
        /// Abstentions included.
        votes_received: u32,
        total_voters: u32,
        /// Null except for the spectator.
        ballots: Option<Vec<Ballot>>,
    },
    VoteResults(PastQuestion),
    FinalGuess {
        /// False for a watcher, a solved player, and anyone who has guessed.
        can_guess: bool,
        has_submitted_guess: bool,
        /// What the viewer has typed. Null unless they can guess, and under rules without drafts.
        my_draft: Option<String>,
        guesses_received: u32,
        total_guessers: u32,
    },
    Results {
        /// Every player, best first.
        reveals: Vec<Reveal>,
    },
}

/// What is known of one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct PlayerView {
    pub seat: Seat,
    pub name: String,
    pub connected: bool,
    /// Until the results, only the spectator's includes more than the early guess.
    pub score: i32,
    pub early_guess: Option<Attempt>,
    /// Null until the results, except for the spectator.
    pub final_guess: Option<Attempt>,
}

/// A guess and its verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Attempt {
    /// Of an early guess, null except for the spectator.
    pub guess: Option<String>,
    pub correct: bool,
    pub points: i32,
}

/// A player's identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Card {
    pub seat: Seat,
    /// The player's name.
    pub name: String,
    /// The identity's.
    pub identity: String,
    pub category: String,
    /// With a gap wherever they name another card of the pack.
    pub hints: Vec<String>,
}

/// The question being voted on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct OpenQuestion {
    pub text: String,
    pub asker_seat: Seat,
    pub asker_name: String,
}

/// A question and the room's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct PastQuestion {
    pub question: String,
    pub asker_seat: Seat,
    pub asker_name: String,
    /// The turn that it was asked in.
    pub round_number: u32,
    pub votes: Tally,
    /// Null if nobody voted.
    pub majority_answer: Option<Vote>,
    /// Null except for the spectator.
    pub ballots: Option<Vec<Ballot>>,
}

/// How many gave each answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Tally {
    pub yes: u32,
    pub no: u32,
    pub maybe: u32,
}

/// How one player voted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Ballot {
    pub seat: Seat,
    /// Null is an abstention.
    pub vote: Option<Vote>,
}

/// A card turned over at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Reveal {
    #[serde(flatten)]
    pub card: Card,
    pub guessed_correctly: bool,
    pub rank: u32,
    pub score: i32,
}
