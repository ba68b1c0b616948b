//! The game's entry in the registry.

use shindig_core::{Field, FrameLayout, GameInfo, Millis};

use crate::history;
use crate::state::{Abort, TICK_MS};

const fn whole(name: &'static str) -> Field {
    Field::new(name, 1.0)
}

/// A token is its tile's place in reading order, or -1 for an empty slot.
const FRAME: FrameLayout = FrameLayout {
    world: &[
        whole("tick"),
        whole("token0"),
        whole("token1"),
        whole("token2"),
        whole("token3"),
        whole("token4"),
        whole("token5"),
        whole("token6"),
        whole("token7"),
        whole("token8"),
        whole("token9"),
    ],
    seat: &[whole("x"), whole("y")],
};

pub(crate) const INFO: GameInfo = GameInfo {
    description: "Two runners, one mirrored arena, sixty seconds. Grab more tokens than your rival.",
    instructions: &[
        "Run over tokens for a point each. The most after 60 seconds wins.",
        "If you both reach one, the closer takes it. In a dead heat it stays.",
        "Lose your connection and the round waits 15 seconds for you, once.",
        "Stay away longer, drop again or leave, and it ends with no score.",
    ],
    category: "action",
    icon: "coins",
    tags: &["action", "race", "competitive", "two-player"],
    estimated_duration_seconds: 63,
    max_input_bytes: 256,
    counts_down: true,
    allows_stand_ins: false,
    ends_when_too_few: false,
    // A bot collects about 53 tokens.
    party_scale: 20,
    labels: &[
        ("tokens", "Tokens"),
        (
            Abort::PauseExpired.as_str(),
            "A player lost the connection and did not come back within 15 seconds.",
        ),
        (Abort::SecondDrop.as_str(), "A player lost the connection a second time."),
        (Abort::PlayerLeft.as_str(), "A player left before the end of the race."),
    ],
    frame: Some(FRAME),
    frame_interval: Millis(TICK_MS),
    idle_heading: Some(r#"{"type":"TR_MOVE","dx":0,"dy":0}"#),
    history_filters: history::FILTERS,
    ..GameInfo::new("token-race", "Token Race", 2, 2)
};
