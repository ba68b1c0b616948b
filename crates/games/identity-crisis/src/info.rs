//! The game's entry in the registry.

use shindig_core::GameInfo;

use crate::{history, scoring};

pub(crate) const INFO: GameInfo = GameInfo {
    rules_version: 3,
    oldest_rules_version: Some(1),
    description: "You are somebody famous, and you are the only one who cannot see who. Ask \
                  the room yes-or-no questions until you work it out.",
    instructions: &[
        "You can see everyone's card but your own.",
        "On your turn, ask a yes-or-no question about yourself.",
        "On the other turns, vote on the answer.",
        "Guess who you are at the end, or risk it early for more points.",
    ],
    category: "social",
    icon: "user-question",
    tags: &["social", "deduction", "competitive", "knowledge"],
    estimated_duration_seconds: 180,
    labels: scoring::LABELS,
    history_filters: history::FILTERS,
    ..GameInfo::new("identity-crisis", "Identity Crisis", 3, 10)
};
