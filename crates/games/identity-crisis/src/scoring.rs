//! Points and awards.

use std::cmp::Reverse;

use serde_json::json;
use shindig_core::{Millis, Results, Scene, Seat};

use crate::state::Guess;
use crate::{IdentityCrisis, Settings};

const RIGHT_GUESS: i32 = 200;
const WRONG_EARLY_GUESS: i32 = -100;
const MAX_SPEED_BONUS: u32 = 300;
const UNASKED_QUESTION: u32 = 20;
const VOTE_WITH_MAJORITY: i32 = 5;

/// Shares are compared in millionths, far finer than any two of 45 votes or fewer can differ.
const WHOLE_SHARE: u32 = 1_000_000;

/// The parts of a score, in words.
pub(crate) const LABELS: &[(&str, &str)] = &[
    ("earlyGuess", "Early guess"),
    ("finalGuess", "Final guess"),
    ("voting", "Voting with the room"),
];

/// What a guess scores either way.
#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    pub right: i32,
    pub wrong: i32,
}

pub(crate) const FINAL_STAKES: Stakes = Stakes { right: RIGHT_GUESS, wrong: 0 };

pub(crate) fn early_stakes(game: &IdentityCrisis, seat: Seat, settings: &Settings) -> Stakes {
    let turns = game.total_turns(settings);
    let speed = (2 * MAX_SPEED_BONUS * (turns - game.turn) + turns) / (2 * turns);
    let thrift = UNASKED_QUESTION * (settings.questions_per_player - game.asked(seat));
    Stakes { right: RIGHT_GUESS + (speed + thrift) as i32, wrong: WRONG_EARLY_GUESS }
}

/// How many of a player's counted votes went with the majority, and how many there were.
pub(crate) fn voting_record(game: &IdentityCrisis, seat: Seat) -> (u32, u32) {
    let votes = game.questions.iter().filter_map(|question| {
        question.vote_of(seat).map(|vote| Some(vote) == question.majority())
    });
    votes.fold((0, 0), |(agreed, cast), agrees| (agreed + u32::from(agrees), cast + 1))
}

/// A player's points by source. Only the first is public before the results: the second would give
/// away a verdict, and the third how the player voted.
pub(crate) fn points(game: &IdentityCrisis, seat: Seat) -> [(&'static str, i32); 3] {
    let points = |guess: Option<&Guess>| guess.map_or(0, |guess| guess.points);
    [
        ("earlyGuess", points(game.early_guesses.get(seat))),
        ("finalGuess", points(game.final_guesses.get(seat))),
        ("voting", VOTE_WITH_MAJORITY * voting_record(game, seat).0 as i32),
    ]
}

pub(crate) fn results(game: &IdentityCrisis, scene: &Scene<IdentityCrisis>) -> Results {
    let seats = || scene.players.seats();
    let earliest = seats().map(|seat| game.solved_at(seat).map(Reverse));
    let latest = seats().map(|seat| Some(game.solved_at(seat).unwrap_or(Millis(u64::MAX))));
    let clearest = seats().map(|seat| {
        let own = game.questions.iter().filter(|question| question.asker == seat);
        let maybes = own.map(|question| question.tally().maybe);
        maybes.reduce(|sum, maybes| sum + maybes).map(Reverse)
    });
    let agreeable = seats().map(|seat| {
        let (agreed, cast) = voting_record(game, seat);
        (agreed > 0).then(|| agreed * WHOLE_SHARE / cast)
    });
    let bold = seats().map(|seat| game.early_guesses.has(seat).then_some(()));
    let solved = seats().filter_map(|seat| game.solved_at(seat)).count();
    Results::by_score(seats().map(|seat| points(game, seat)))
        .award("Self-Aware", "The first to work out who they were", earliest)
        .award("Master of Disguise", "Fooled even themselves the longest", latest)
        .award("Philosopher", "Asked the questions that drew the fewest maybes", clearest)
        .award("Crowd Pleaser", "Voted with the majority most reliably", agreeable)
        .award("Bold Move", "Risked an early guess", bold)
        .with_data(json!({ "questionsAsked": game.questions.len(), "correctGuesses": solved }))
}
