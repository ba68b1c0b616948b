//! How the lobby presents the game, and what the host can change.

use shindig_core::{GameInfo, LateJoin, Sharing, Ticker, settings};

use crate::frame::{ENTITIES, SCORES};
use crate::tuning::{TICKS_PER_FRAME, TICKS_PER_SECOND};

pub const INFO: GameInfo = GameInfo {
    description: "Red against Blue in the fog. You see only what your team sees.",
    instructions: &[
        "Knock out the other team. The team with more knock-outs wins.",
        "Walls stop bullets and sight. What a teammate sees, you see too.",
        "Scouts run faster and see further. Heavies take more hits.",
        "Pick up health to heal, and a boost to do double damage.",
    ],
    category: "action",
    estimated_duration_seconds: 180,
    teams: &["Red", "Blue"],
    roles: &["Scout", "Heavy"],
    team_chat: true,
    join_in_progress_policy: LateJoin::JoinImmediately,
    allows_return: true,
    max_input_bytes: 256,
    party_scale: 50,
    labels: &[("knockOuts", "Knock-outs"), ("victory", "Victory")],
    frame: Some(SCORES),
    entities: ENTITIES,
    frame_sharing: Sharing::Team,
    frame_interval: Ticker::span(TICKS_PER_FRAME, TICKS_PER_SECOND),
    idle_heading: Some(r#"{"dx":0,"dy":0,"aimX":0,"aimY":0,"fire":false}"#),
    ..GameInfo::new("arena", "Arena", 2, 100)
};

settings! {
    /// What the host can change.
    pub struct Options {
        /// How long the match lasts.
        seconds: u32 = integer("Seconds", 180, 10..=600, 10),
    }
}
