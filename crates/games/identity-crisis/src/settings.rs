//! What the host can change.

shindig_core::settings! {
    /// The settings of a match.
    pub struct Settings {
        /// How many turns each player gets.
        questions_per_player: u32 = integer("Questions per player", 3, 2..=5, 1),
        /// Seconds to come up with a question.
        ask_duration: u32 = integer("Asking time", 30, 15..=60, 5),
        /// Seconds to answer one.
        vote_duration: u32 = integer("Voting time", 15, 10..=30, 5),
        /// Seconds for the last guess.
        final_guess_duration: u32 = integer("Final guess time", 30, 15..=60, 5),
        /// Lets each player risk one guess before the questions run out.
        enable_early_guess: bool = boolean("Early guesses", true),
    }
}
