//! How the lobby presents the game, and what the host can change.

use shindig_core::{GameInfo, LateJoin, settings};

pub const INFO: GameInfo = GameInfo {
    description: "One of you draws. The rest race to say what it is.",
    instructions: &[
        "On your turn, pick a word and draw it. No letters or numbers!",
        "Everyone else types guesses. The sooner you get it, the more you score.",
        "The drawer scores for each player who gets it.",
    ],
    estimated_duration_seconds: 600,
    join_in_progress_policy: LateJoin::JoinImmediately,
    allows_return: true,
    inputs_per_second: 30,
    labels: &[("guessing", "Guessing"), ("drawing", "Drawing")],
    ..GameInfo::new("doodle", "Doodle", 3, 16)
};

settings! {
    /// What the host can change.
    pub struct Options {
        /// How many times each player draws.
        rounds: u32 = integer("Rounds", 2, 1..=5, 1),
        /// How long there is to draw and guess a word.
        seconds: u32 = integer("Seconds to draw", 80, 30..=180, 10),
        /// How many letters are shown as time runs out. It is never more than half of a word.
        hints: u32 = integer("Hints", 2, 0..=5, 1),
        /// Something to ask of every drawer, such as "Use your other hand". Nothing enforces it.
        house_rule: String = text("House rule", "", 60),
    }
}
