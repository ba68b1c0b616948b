//! Moments worth a sound or a toast, and who is told of each.

use serde::{Deserialize, Serialize};
use shindig_core::{Context, Seat, To};

use crate::state::Guess;
use crate::{IdentityCrisis, Tally, Vote, visibility};

/// Something that has just happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Event {
    /// The cards are dealt. Each viewer is sent those that they may see.
    #[serde(rename = "IC_IDENTITIES_REVEAL")]
    IdentitiesReveal { other_players: Vec<Assignment> },
    /// Someone else's turn has begun. The audience is not told their identity.
    #[serde(rename = "IC_TURN_START")]
    TurnStart {
        asker_seat: Seat,
        asker_identity: Option<String>,
        question_number: u32,
        total_questions: u32,
        ask_duration_seconds: u32,
    },
    /// One's own turn has begun.
    #[serde(rename = "IC_TURN_START_SELF")]
    TurnStartSelf { question_number: u32, total_questions: u32, ask_duration_seconds: u32 },
    /// Voting has opened.
    #[serde(rename = "IC_QUESTION_ASKED")]
    QuestionAsked { question: String, asker_seat: Seat },
    /// Somebody voted or abstained.
    #[serde(rename = "IC_VOTE_RECEIVED")]
    VoteReceived { votes_received: u32, total_voters: u32 },
    /// The votes are counted.
    #[serde(rename = "IC_VOTE_RESULTS")]
    VoteResults { question: String, votes: Tally, majority_answer: Option<Vote> },
    /// Somebody guessed early. `identity` comes with a right guess, and `guess` to the spectator.
    #[serde(rename = "IC_EARLY_GUESS_RESULT")]
    EarlyGuessResult {
        seat: Seat,
        correct: bool,
        points: i32,
        identity: Option<String>,
        guess: Option<String>,
    },
    /// The questions are over.
    #[serde(rename = "IC_FINAL_GUESS_PHASE")]
    FinalGuessPhase { duration_seconds: u32 },
    /// Somebody made their final guess.
    #[serde(rename = "IC_FINAL_GUESS_RECEIVED")]
    FinalGuessReceived { guesses_received: u32, total_guessers: u32 },
    /// Every card is turned over.
    #[serde(rename = "IC_RESULTS")]
    Results,
}

/// Who a player is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Assignment {
    pub seat: Seat,
    pub identity: String,
}

pub(crate) fn announce_cards(game: &IdentityCrisis, cx: &mut Context<IdentityCrisis>) {
    for viewer in To::ALL.viewers(cx.players.count()) {
        let seen = cx.players.seats().filter(|&seat| visibility::sees_card(game, viewer, seat));
        let assignment =
            |seat| Assignment { seat, identity: game.identity(seat, cx.content).name.clone() };
        let other_players = seen.map(assignment).collect();
        cx.emit(viewer.into(), Event::IdentitiesReveal { other_players });
    }
}

pub(crate) fn announce_turn(game: &IdentityCrisis, asker: Seat, cx: &mut Context<IdentityCrisis>) {
    let question_number = game.asked(asker) + 1;
    let total_questions = cx.settings.questions_per_player;
    let ask_duration_seconds = cx.settings.ask_duration;
    let turn = |asker_identity| Event::TurnStart {
        asker_seat: asker,
        asker_identity,
        question_number,
        total_questions,
        ask_duration_seconds,
    };
    cx.emit(To::hidden_from(asker), turn(Some(game.identity(asker, cx.content).name.clone())));
    cx.emit(To::AUDIENCE, turn(None));
    let own = Event::TurnStartSelf { question_number, total_questions, ask_duration_seconds };
    cx.emit(To::seat(asker), own);
}

pub(crate) fn announce_early_guess(
    game: &IdentityCrisis,
    seat: Seat,
    &Guess { ref text, correct, points, .. }: &Guess,
    cx: &mut Context<IdentityCrisis>,
) {
    let name = &game.identity(seat, cx.content).name;
    let result = |guess| {
        let identity = correct.then(|| name.clone());
        Event::EarlyGuessResult { seat, correct, points, identity, guess }
    };
    cx.emit(To::ALL.without(To::SPECTATOR), result(None));
    cx.emit(To::SPECTATOR, result(Some(text.clone())));
}
