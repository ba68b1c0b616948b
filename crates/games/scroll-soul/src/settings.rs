//! What the host can change.

shindig_core::settings! {
    /// What the host can change.
    pub struct Settings {
        /// The longest that a match lasts, in seconds.
        max_survival: u32 = integer("Time limit", 120, 60..=240, 15),
        /// How fast the lava rises at the start.
        base_scroll_speed: f64 = float("Starting speed", 1.0, 0.5..=2.0, 0.1),
        /// How fast it rises at the time limit. It never slows down.
        max_scroll_speed: f64 = float("Top speed", 3.0, 1.5..=5.0, 0.5),
        /// The most ads that pop up together.
        max_concurrent_ads: u32 = integer("Ads at once", 3, 1..=5, 1),
        /// How likely an ad is to have a fake close button too.
        fake_x_chance: f64 = float("Fake close buttons", 0.3, 0.0..=0.8, 0.1),
        /// Whether ads pop up at all.
        enable_ads: bool = boolean("Ads", true),
    }
}
