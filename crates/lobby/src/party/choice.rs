//! The team and role that a player has asked for, or been given by the host.

use serde::{Deserialize, Serialize};
use shindig_core::{GameInfo, Role, Team};

/// It holds names, so it passes to another game only where that has the same team or role.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Choice {
    pub claim: Option<Claim>,
    pub role: Option<String>,
}

/// A player's call on a place in a team.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Claim {
    pub team: String,
    /// The host made it.
    pub is_assigned: bool,
    /// An earlier claim has a lower one.
    pub number: u64,
}

impl Choice {
    pub fn is_empty(&self) -> bool {
        self.claim.is_none() && self.role.is_none()
    }

    pub fn claim_in(&self, info: &GameInfo) -> Option<(Team, &Claim)> {
        let claim = self.claim.as_ref()?;
        Some((Team(position(info.teams, &claim.team)?), claim))
    }

    pub fn role_in(&self, info: &GameInfo) -> Option<Role> {
        position(info.roles, self.role.as_ref()?).map(Role)
    }
}

fn position(names: &[&str], name: &str) -> Option<u8> {
    names.iter().position(|&known| known == name).map(|index| index as u8)
}
