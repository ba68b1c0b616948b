//! Everything that a match starts from, besides its pack.

use serde_json::Value;

use crate::{ErrorCode, GameInfo, Rejection, Role, Seed, SettingValues, Team};

/// The players, seed and settings of a new match.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Use 32 fresh bytes from the operating system for a live match.
    pub seed: Seed,
    /// Names by seat.
    pub players: Vec<String>,
    /// Teams by seat, in a game that has them. Each seat past the end gets the smallest team.
    pub teams: Vec<Team>,
    /// Roles by seat, in a game that has them. Each seat past the end gets the first role.
    pub roles: Vec<Role>,
    /// Settings that differ from the defaults.
    pub settings: SettingValues,
    /// What the party has played before.
    pub past: Past,
    /// The version of the rules to play under. With none, it is the game's current one.
    pub rules_version: Option<u32>,
}

impl Setup {
    /// A first match with the default settings.
    pub fn new(
        seed: impl Into<Seed>,
        players: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let players = players.into_iter().map(Into::into).collect();
        Self { seed: seed.into(), players, ..Self::default() }
    }

    /// As [`Self::new`], for `count` players called `Player 1` and so on.
    pub fn numbered(seed: impl Into<Seed>, count: usize) -> Self {
        Self::new(seed, (1..=count).map(|number| format!("Player {number}")))
    }

    /// Changes one setting.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// Checks that its teams and roles are the game's, and that each is for a seat.
    pub(crate) fn check_teams_and_roles(&self, info: &GameInfo) -> Result<(), Rejection> {
        let game = info.display_name;
        if let Some(team) = self.teams.iter().find(|team| team.index() >= info.teams.len()) {
            let message = format!("{game} has no team {}. {}", team.0, numbered(info.teams));
            return Err(ErrorCode::UnknownTeam.because(message));
        }
        if let Some(role) = self.roles.iter().find(|role| role.index() >= info.roles.len()) {
            let message = format!("{game} has no role {}. {}", role.0, numbered(info.roles));
            return Err(ErrorCode::UnknownRole.because(message));
        }
        let players = self.players.len();
        for (list, entries) in [("teams", self.teams.len()), ("roles", self.roles.len())] {
            if entries > players {
                let message = format!("`{list}` has {entries} entries for {players} players.");
                return Err(ErrorCode::PlayerCount.because(message));
            }
        }
        Ok(())
    }
}

fn numbered(names: &[&str]) -> String {
    if names.is_empty() {
        return "It asks for none.".into();
    }
    let names = names.iter().enumerate().map(|(index, name)| format!("{index} ({name})"));
    format!("Choose from: {}.", Vec::from_iter(names).join(", "))
}

/// What the party has played before this match.
#[derive(Clone, Debug, Default)]
pub struct Past {
    /// Ids of content already used, oldest first.
    pub recent: Vec<String>,
    /// How many matches the party has played.
    pub party_round: u32,
}
