//! What a match remembers.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{Answers, LongList, Millis, Pack, Players, Rejection, Seat, Viewer};

use crate::input::{ALREADY_GUESSED, ALREADY_SOLVED, EARLY_GUESS_DISABLED};
use crate::{Card, Identity, PastQuestion, Settings, Tally, Vote};

/// The state of a match of Identity Crisis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IdentityCrisis {
    pub(crate) phase: Phase,
    pub(crate) ends_at: Millis,
    /// From 1, counting skipped turns; 0 before the first.
    pub(crate) turn: u32,
    pub(crate) order: Vec<Seat>,
    /// Each seat's identity, as a position in the pack.
    pub(crate) cards: Vec<u32>,
    /// The questions whose votes have been counted.
    pub(crate) questions: Vec<Question>,
    pub(crate) early_guesses: Answers<Guess>,
    pub(crate) final_guesses: Answers<Guess>,
    /// Final guesses that are typed but not sent. With none it is left out, so that the saves and
    /// checksums of older rules keep their shape.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) drafts: BTreeMap<Seat, String>,
    #[serde(skip)]
    pub(crate) drawn: Arc<Drawn>,
}

/// The long parts of the views when the phase began, kept so that they are serialised once. A view
/// checks them against the state, and draws afresh whatever is missing or out of date.
#[derive(Debug, Default)]
pub(crate) struct Drawn {
    pub history: LongList<PastQuestion>,
    pub history_with_ballots: LongList<PastQuestion>,
    pub cards: Vec<(Viewer, LongList<Card>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Phase {
    AssignmentReveal,
    Ask(Seat),
    Vote(Question),
    VoteResults,
    FinalGuess,
    Results,
}

impl Phase {
    /// How long it lasts unless everyone is done sooner.
    pub fn duration(&self, settings: &Settings) -> Millis {
        Millis::seconds(match self {
            Self::AssignmentReveal => 5,
            Self::Ask(_) => settings.ask_duration,
            Self::Vote(_) => settings.vote_duration,
            Self::VoteResults => 3,
            Self::FinalGuess => settings.final_guess_duration,
            Self::Results => 10,
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Question {
    pub asker: Seat,
    pub text: String,
    pub turn: u32,
    /// `None` is an abstention.
    pub votes: Answers<Option<Vote>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Guess {
    pub text: String,
    pub correct: bool,
    pub at: Millis,
    pub points: i32,
}

impl Question {
    pub fn voters(&self, players: &Players) -> impl Iterator<Item = Seat> {
        players.connected().filter(|&seat| seat != self.asker)
    }

    pub fn vote_of(&self, seat: Seat) -> Option<Vote> {
        self.votes.get(seat).copied().flatten()
    }

    pub fn tally(&self) -> Tally {
        let count =
            |wanted| self.votes.iter().filter(|(_, vote)| **vote == Some(wanted)).count() as u32;
        Tally { yes: count(Vote::Yes), no: count(Vote::No), maybe: count(Vote::Maybe) }
    }

    /// A tie goes to yes, then to no. No votes give no answer.
    pub fn majority(&self) -> Option<Vote> {
        let Tally { yes, no, maybe } = self.tally();
        let counts = [(maybe, Vote::Maybe), (no, Vote::No), (yes, Vote::Yes)];
        let cast = counts.into_iter().filter(|&(count, _)| count > 0);
        cast.max_by_key(|&(count, _)| count).map(|(_, vote)| vote)
    }
}

impl IdentityCrisis {
    pub(crate) fn identity<'a>(&self, seat: Seat, pack: &'a Pack<Identity>) -> &'a Identity {
        &pack[self.cards[seat.index()] as usize]
    }

    pub(crate) fn total_turns(&self, settings: &Settings) -> u32 {
        self.order.len() as u32 * settings.questions_per_player
    }

    /// How many questions `seat` has put, the one being voted on included.
    pub(crate) fn asked(&self, seat: Seat) -> u32 {
        let open = if let Phase::Vote(question) = &self.phase { Some(question) } else { None };
        self.questions.iter().chain(open).filter(|question| question.asker == seat).count() as u32
    }

    pub(crate) fn solved_early(&self, seat: Seat) -> bool {
        self.early_guesses.get(seat).is_some_and(|guess| guess.correct)
    }

    /// When `seat` guessed right, early or at the end.
    pub(crate) fn solved_at(&self, seat: Seat) -> Option<Millis> {
        let mut guesses =
            self.early_guesses.get(seat).into_iter().chain(self.final_guesses.get(seat));
        guesses.find(|guess| guess.correct).map(|guess| guess.at)
    }

    /// Who the final guess waits for. A dropped player has until its end to come back.
    pub(crate) fn guessers(&self, players: &Players) -> impl Iterator<Item = Seat> {
        players.seats().filter(|&seat| !self.solved_early(seat) && !players.has_left(seat))
    }

    pub(crate) fn check_final_guess(&self, seat: Seat) -> Result<(), Rejection> {
        match self.phase {
            Phase::FinalGuess if self.solved_early(seat) => Err(ALREADY_SOLVED),
            Phase::FinalGuess if self.final_guesses.has(seat) => Err(ALREADY_GUESSED),
            Phase::FinalGuess => Ok(()),
            _ => Err(Rejection::WRONG_PHASE),
        }
    }

    pub(crate) fn check_early_guess(
        &self,
        seat: Seat,
        settings: &Settings,
    ) -> Result<(), Rejection> {
        match self.phase {
            _ if !settings.enable_early_guess => Err(EARLY_GUESS_DISABLED),
            Phase::Ask(_) | Phase::VoteResults if self.early_guesses.has(seat) => {
                Err(ALREADY_GUESSED)
            }
            Phase::Ask(_) | Phase::VoteResults => Ok(()),
            _ => Err(Rejection::WRONG_PHASE),
        }
    }
}
