//! What the host can change.

shindig_core::settings! {
    /// The settings of a match.
    pub struct Settings {
        /// How many categories to rank.
        total_rounds: u32 = integer("Rounds", 4, 2..=6, 1),
        /// Seconds to put each category in order.
        ranking_duration: u32 = integer("Ranking time", 45, 20..=90, 5),
        /// How many things to rank in a round.
        items_per_category: u32 = integer("Items per round", 5, 3..=7, 1),
        /// Gives 25 points to whoever is furthest from the group.
        enable_outlier_bonus: bool = boolean("Outlier bonus", true),
    }
}
