//! The game's entry in the registry.

use shindig_core::{GameInfo, LateJoin};

use crate::history;

pub(crate) const INFO: GameInfo = GameInfo {
    rules_version: 3,
    oldest_rules_version: Some(1),
    description: "Put a handful of things in order. There is no right answer: you score by \
                  thinking like everybody else.",
    instructions: &[
        "Drag the items into order, best at the top.",
        "The closer you are to the group's order, the more you score.",
        "Match it exactly for 100 extra points.",
        "Lock in before the time runs out.",
    ],
    category: "social",
    icon: "list-ordered",
    tags: &["social", "opinion", "competitive", "light"],
    join_in_progress_policy: LateJoin::JoinNextSubround,
    allows_return: true,
    labels: &[
        ("closeness", "Closeness points"),
        ("exactOrder", "Exact order bonus"),
        ("outlier", "Most unique bonus"),
    ],
    history_filters: history::FILTERS,
    ..GameInfo::new("ranking-file", "Ranking File", 3, 16)
};
