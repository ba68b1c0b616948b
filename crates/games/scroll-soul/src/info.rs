//! The game's entry in the registry.

use shindig_core::{GameInfo, Ticker};

use crate::stage::{TICK_RATE, TICKS_PER_FRAME};
use crate::{history, view};

pub(crate) const INFO: GameInfo = GameInfo {
    rules_version: 2,
    oldest_rules_version: Some(1),
    description: "Climb for your life as the lava rises ever faster, \
                  while pop-up ads beg for a click.",
    instructions: &[
        "Run and jump upward. Touch the lava and you are out.",
        "Some platforms move and some shrink. The sides wrap around.",
        "Close an ad with its small × for 20 points. Any other click hurts.",
        "Outlast everyone for a bonus.",
    ],
    category: "action",
    icon: "flame",
    tags: &["action", "platformer", "survival", "elimination"],
    max_input_bytes: 256,
    counts_down: true,
    labels: &[
        ("base", "Starting points"),
        ("survival", "Survival points"),
        ("adsClosed", "Ad bonus"),
        ("soleSurvivor", "Sole survivor bonus"),
    ],
    frame: Some(view::FRAME),
    frame_interval: Ticker::span(TICKS_PER_FRAME, TICK_RATE),
    idle_heading: Some(r#"{"type":"SC_MOVE","dx":0,"jump":false}"#),
    history_filters: history::FILTERS,
    ..GameInfo::new("scroll-soul", "Scroll Soul", 2, 8)
};
