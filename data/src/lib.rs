//! The built-in content packs of Shindig's games, as JSON text.
//!
//! ```
//! assert!(shindig_data::LEVELS.contains("ballStart"));
//! ```

/// Identity Crisis: who a player can be.
pub const IDENTITIES: &str = include_str!("../identities.json");

/// Ranking File: the things to rank.
pub const CATEGORIES: &str = include_str!("../categories.json");

/// Pixel Pushers: the obstacle courses.
pub const LEVELS: &str = include_str!("../levels.json");
