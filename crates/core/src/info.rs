//! What the registry knows about a game, and the policies that a host applies for it.

use serde::Serialize;

use crate::{Filter, FrameLayout, Millis, Rejection};

/// What becomes of someone who arrives during a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LateJoin {
    /// They watch.
    SpectateOnly,
    /// They get a seat, and the game deals them in at its next round.
    JoinNextSubround,
    /// They get a seat and play at once.
    JoinImmediately,
}

/// A game's description and policies. Start from [`GameInfo::new`].
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameInfo {
    /// Kebab case, such as `ranking-file`.
    pub id: &'static str,
    /// Raise it whenever the same journal would play out differently, or the state changes shape.
    pub rules_version: u32,
    /// The name for people.
    pub display_name: &'static str,
    /// A sentence or two.
    pub description: &'static str,
    /// How to play, in a few short lines.
    #[cfg_attr(feature = "ts", ts(as = "Vec<String>"))]
    pub instructions: &'static [&'static str],
    /// Such as `social` or `action`.
    pub category: &'static str,
    /// The name of an icon.
    pub icon: &'static str,
    /// Words to find it by.
    #[cfg_attr(feature = "ts", ts(as = "Vec<String>"))]
    pub tags: &'static [&'static str],
    /// The fewest players at the start.
    pub min_players: u8,
    /// The most seats.
    pub max_players: u8,
    /// About how long a match takes.
    pub estimated_duration_seconds: u32,
    /// How long the lobby shows the instructions.
    pub instruction_duration_seconds: u32,
    /// Whether players work together.
    pub supports_teams: bool,
    /// What becomes of a latecomer.
    pub join_in_progress_policy: LateJoin,
    /// The longest input as JSON, both as it is sent and as the journal spells it.
    pub max_input_bytes: u32,
    /// The game opens with a countdown, so the lobby leaves out its own.
    pub counts_down: bool,
    /// A match carries on after a server crash.
    pub resumes_after_crash: bool,
    /// A bot may hold a dropped player's seat.
    pub allows_stand_ins: bool,
    /// The lobby ends the match when fewer than `min_players` stay connected.
    pub ends_when_too_few: bool,
    /// The layout of its frames, if it sends any.
    pub frame: Option<FrameLayout>,
    /// The usual time between its frames, rounded up. After each frame, the hub leaves the room
    /// alone for this long and then does all its work at once, which costs far less. Inputs keep
    /// the times at which they came.
    pub frame_interval: Millis,
    /// The [heading](crate::Game::is_heading) of a player who holds nothing, as JSON. A game is not
    /// told of a drop while its clock is stopped, as by a restart. It gets this input instead.
    #[serde(skip)]
    pub idle_heading: Option<&'static str>,
    /// What its past matches can be filtered by.
    #[cfg_attr(feature = "ts", ts(as = "Vec<Filter>"))]
    pub history_filters: &'static [Filter],
}

impl GameInfo {
    /// A game for `min_players` to `max_players`, with the usual policies.
    pub const fn new(
        id: &'static str,
        name: &'static str,
        min_players: u8,
        max_players: u8,
    ) -> Self {
        assert!(0 < min_players && min_players <= max_players && max_players <= crate::Seat::LIMIT);
        Self {
            id,
            rules_version: 1,
            display_name: name,
            description: "",
            instructions: &[],
            category: "party",
            icon: "dice",
            tags: &[],
            min_players,
            max_players,
            estimated_duration_seconds: 120,
            instruction_duration_seconds: 15,
            supports_teams: false,
            join_in_progress_policy: LateJoin::SpectateOnly,
            max_input_bytes: 4096,
            counts_down: false,
            resumes_after_crash: true,
            allows_stand_ins: true,
            ends_when_too_few: true,
            frame: None,
            frame_interval: Millis::ZERO,
            idle_heading: None,
            history_filters: &[],
        }
    }

    /// Checks that something recorded under a game's id and rules version can be run by this one.
    pub(crate) fn check_rules(&self, game: &str, version: u32) -> Result<(), Rejection> {
        if (game, version) == (self.id, self.rules_version) {
            return Ok(());
        }
        let Self { id, rules_version, .. } = self;
        let message = format!(
            "This was recorded with {game} rules version {version}, \
             and this program has {id} rules version {rules_version}."
        );
        Err(Rejection::new("RULES_CHANGED", message))
    }
}
