//! What the host can change.

shindig_core::settings! {
    /// The settings of a match.
    pub struct Settings {
        /// How many levels to play, from easy to hard.
        total_levels: u32 = integer("Levels", 3, 2..=5, 1),
        /// Seconds allowed for each level.
        active_duration: u32 = integer("Time per level", 90, 45..=180, 15),
        /// Whether players take turns at being a magnet.
        enable_polarity_flip: bool = boolean("Magnets", true),
        /// Seconds from one magnet to the next.
        polarity_interval: u32 = integer("Time between magnets", 15, 8..=30, 1),
    }
}
