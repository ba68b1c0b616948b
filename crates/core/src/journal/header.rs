//! A journal's first line.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::line;
use crate::{GameInfo, Past, Role, Seed, SettingValues, Setup, Team, json};

/// The first line of a journal: which game, and how it was set up.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(expecting = "an object with a game, a seed and players")]
pub struct Header {
    /// The journal format; a typed journal may leave it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    /// The game's id.
    pub game: String,
    /// The version of the game's rules; a typed journal may leave it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules_version: Option<u32>,
    /// The match's seed.
    pub seed: Seed,
    /// Names by seat.
    pub players: Vec<String>,
    /// Teams by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Team>,
    /// Roles by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<Role>,
    /// Settings that differ from the defaults.
    #[serde(default)]
    pub settings: SettingValues,
    /// Content ids that the party had used, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recent: Vec<String>,
    /// How many matches the party had played.
    #[serde(default)]
    pub party_round: u32,
    /// The pack, where it is not the built-in one or the journal should replay anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Box<RawValue>>,
}

impl Header {
    /// The journal format that this crate reads and writes.
    pub const FORMAT: u32 = 1;

    /// The header of a recorded match, without its pack.
    pub fn new(info: &GameInfo, setup: Setup) -> Self {
        Self {
            format: Some(Self::FORMAT),
            game: info.id.into(),
            rules_version: Some(setup.rules_version.unwrap_or(info.rules_version)),
            seed: setup.seed,
            players: setup.players,
            teams: setup.teams,
            roles: setup.roles,
            settings: setup.settings,
            recent: setup.past.recent,
            party_round: setup.past.party_round,
            content: None,
        }
    }

    /// Reads a journal's first line.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn parse(text: &str) -> Result<Self, String> {
        /// Read first, since another format may have fields that this one would refuse.
        #[derive(Default, Deserialize)]
        struct Versioned {
            format: Option<u32>,
        }
        let Versioned { format } = serde_json::from_str(text).unwrap_or_default();
        match format.filter(|&format| format != Self::FORMAT) {
            Some(other) => {
                Err(format!("this is journal format {other}; this program reads {}", Self::FORMAT))
            }
            None => line::object(text),
        }
    }

    /// The setup that the header describes.
    pub fn setup(&self) -> Setup {
        let past = Past { recent: self.recent.clone(), party_round: self.party_round };
        Setup {
            seed: self.seed,
            players: self.players.clone(),
            teams: self.teams.clone(),
            roles: self.roles.clone(),
            settings: self.settings.clone(),
            past,
            rules_version: self.rules_version,
        }
    }

    /// The header as a line, with its line feed.
    pub fn to_line(&self) -> String {
        json::text(self) + "\n"
    }
}
