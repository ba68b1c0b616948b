//! What the registry knows about a game, and the policies that a host applies for it.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{EntityLayout, ErrorCode, Filter, Frame, FrameLayout, Millis, Rejection, Sharing};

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
    /// The rules of new matches. Raise it whenever the same journal would play out differently, or
    /// the state changes shape.
    pub rules_version: u32,
    /// The oldest version that it still plays, by asking [`Context::rules_version`](crate::Context).
    /// With none, it plays only the current one.
    pub oldest_rules_version: Option<u32>,
    /// The version in which its state, inputs or settings last changed shape. Older matches are
    /// replayed forward from their journals, and their checksums are passed over.
    #[serde(skip)]
    pub reshaped_in: Option<u32>,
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
    /// The most players at once, up to 250. A seat that was left is not used again, so a game that takes
    /// latecomers can have more seats than this.
    pub max_players: u8,
    /// About how long a match takes.
    pub estimated_duration_seconds: u32,
    /// How long the lobby shows the instructions.
    pub instruction_duration_seconds: u32,
    /// Tells a catalogue that players work together. Having [`Self::teams`] says so too.
    pub supports_teams: bool,
    /// The names of its teams, if it wants every seat to be on one.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(feature = "ts", ts(as = "Vec<String>"))]
    pub teams: &'static [&'static str],
    /// The names of its roles, if it wants every seat to have one. Everyone knows who has which.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(feature = "ts", ts(as = "Vec<String>"))]
    pub roles: &'static [&'static str],
    /// Each team has a chat of its own during a match.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub team_chat: bool,
    /// What becomes of a latecomer.
    pub join_in_progress_policy: LateJoin,
    /// A player who has left may take their seat again, which the game hears as a reconnection.
    pub allows_return: bool,
    /// The longest input as JSON, both as it is sent and as the journal spells it.
    pub max_input_bytes: u32,
    /// How many actions a second one player needs to send, from 1 to 120. A server allows a few more.
    pub inputs_per_second: u32,
    /// The game opens with a countdown, so the lobby leaves out its own.
    pub counts_down: bool,
    /// A match carries on after a server crash.
    pub resumes_after_crash: bool,
    /// A bot may hold a dropped player's seat.
    pub allows_stand_ins: bool,
    /// The lobby pauses the match while fewer than `min_players` are connected. If they stay away,
    /// it has bots stand in, or else ends the match.
    pub ends_when_too_few: bool,
    /// What one of its points is worth in a party's standings, where a good score is about 1,000.
    pub party_scale: i32,
    /// Words for people, by the codes in its results: the parts of a score, and reasons to abort.
    #[cfg_attr(feature = "ts", ts(as = "Vec<(String, String)>"))]
    pub labels: &'static [(&'static str, &'static str)],
    /// The layout of its frames, if it sends any.
    pub frame: Option<FrameLayout>,
    /// The tables of its frames, from [`entities!`](crate::entities!).
    #[cfg_attr(feature = "ts", ts(as = "Vec<EntityLayout>"))]
    pub entities: &'static [EntityLayout],
    /// Which of its players get the same frame.
    pub frame_sharing: Sharing,
    /// The usual time between its frames, rounded up. After each frame, the hub leaves the room
    /// alone for this long and then does all its work at once, which costs far less.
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
        assert_player_counts(min_players, max_players);
        Self {
            id,
            rules_version: 1,
            oldest_rules_version: None,
            reshaped_in: None,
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
            teams: &[],
            roles: &[],
            team_chat: false,
            join_in_progress_policy: LateJoin::SpectateOnly,
            allows_return: false,
            max_input_bytes: 4096,
            inputs_per_second: 25,
            counts_down: false,
            resumes_after_crash: true,
            allows_stand_ins: true,
            ends_when_too_few: true,
            party_scale: 1,
            labels: &[],
            frame: None,
            entities: &[],
            frame_sharing: Sharing::Everyone,
            frame_interval: Millis::ZERO,
            idle_heading: None,
            history_filters: &[],
        }
    }

    /// The versions of its rules that it can play.
    pub fn rules_versions(&self) -> RangeInclusive<u32> {
        self.oldest_rules_version.unwrap_or(self.rules_version)..=self.rules_version
    }

    /// Whether what was saved and checksummed under `version` has the shape that it has now.
    pub fn has_shape_of(&self, version: u32) -> bool {
        self.reshaped_in.is_none_or(|reshaped_in| reshaped_in <= version)
    }

    /// Checks that it can play what was recorded under a game's id and rules version.
    ///
    /// # Errors
    /// `RULES_CHANGED`, naming both.
    pub fn check_rules(&self, game: &str, version: u32) -> Result<(), Rejection> {
        if game == self.id && self.rules_versions().contains(&version) {
            return Ok(());
        }
        let known = match self.rules_versions().into_inner() {
            (oldest, current) if oldest == current => format!("version {current}"),
            (oldest, current) => format!("versions {oldest} to {current}"),
        };
        let message = format!(
            "This was recorded with {game} rules version {version}, \
             and this program has {} rules {known}.",
            self.id
        );
        Err(ErrorCode::RulesChanged.because(message))
    }

    /// The fields are public, so what [`Self::new`] checked may have been changed.
    pub(crate) const fn assert_valid(&self) {
        assert_player_counts(self.min_players, self.max_players);
        assert!(
            matches!(self.inputs_per_second, 1..=120),
            "inputs_per_second must be from 1 to 120"
        );
        assert!(self.teams.len() <= 256, "a game has at most 256 teams");
        assert!(self.roles.len() <= 256, "a game has at most 256 roles");
        assert!(!self.team_chat || !self.teams.is_empty(), "team_chat needs teams");
        Frame::assert_can_hold(self.entities);
        assert!(
            self.frame.is_some() || self.entities.is_empty(),
            "a game with entities needs a `frame`, which may have no fields"
        );
        assert!(
            !matches!(self.frame_sharing, Sharing::Team) || !self.teams.is_empty(),
            "a game whose frames are shared by team needs `teams`"
        );
        if let Some(oldest) = self.oldest_rules_version {
            assert!(oldest <= self.rules_version, "oldest_rules_version is above rules_version");
        }
        if let Some(reshaped_in) = self.reshaped_in {
            assert!(reshaped_in <= self.rules_version, "reshaped_in is above rules_version");
        }
    }
}

const fn assert_player_counts(min: u8, max: u8) {
    assert!(0 < min && min <= max, "min_players must be from 1 to max_players");
    assert!(max <= crate::Seat::LIMIT, "max_players is above 250, the most seats that a match has");
}
