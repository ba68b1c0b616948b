//! The game's entry in the registry.

use shindig_core::{Field, FrameLayout, GameInfo, LateJoin, Ticker};

use crate::history;
use crate::sizes::{TICK_RATE, TICKS_PER_FRAME};

const FRAME: FrameLayout = FrameLayout {
    world: &[
        Field::new("ballX", 4.0),
        Field::new("ballY", 4.0),
        Field::new("ballVx", 2.0),
        Field::new("ballVy", 2.0),
    ],
    seat: &[Field::new("x", 2.0), Field::new("y", 2.0)],
};

pub(crate) const INFO: GameInfo = GameInfo {
    rules_version: 3,
    oldest_rules_version: Some(1),
    description: "One ball, one team, and a course full of walls. Shove it home before time runs \
                  out, even when one of you turns into a magnet.",
    instructions: &[
        "Walk into the ball to push it.",
        "Roll it over the numbered rings in order, then into the goal.",
        "When you are the magnet you pull the ball instead, so lead the way.",
        "Everyone scores together, and faster is better.",
    ],
    category: "action",
    icon: "move",
    tags: &["action", "physics", "cooperative", "coordination"],
    supports_teams: true,
    join_in_progress_policy: LateJoin::JoinImmediately,
    allows_return: true,
    labels: &[
        ("levels", "Level points"),
        ("waypoints", "Ring points"),
        ("timeBonus", "Time bonus"),
        ("mvp", "MVP bonus"),
        ("polarityControl", "Magnet bonus"),
    ],
    max_input_bytes: 256,
    counts_down: true,
    frame: Some(FRAME),
    frame_interval: Ticker::span(TICKS_PER_FRAME, TICK_RATE),
    idle_heading: Some(r#"{"type":"PP_MOVE","dx":0,"dy":0}"#),
    history_filters: history::FILTERS,
    ..GameInfo::new("pixel-pushers", "Pixel Pushers", 2, 8)
};
