//! The commands that choose teams and roles.

use shindig_core::{ErrorCode, GameInfo, Rejection, Rng};

use super::choice::{Choice, Claim};
use super::member::Member;
use super::{Party, Role};
use crate::{MemberId, PartyCode};

impl Party {
    pub(super) fn choose_team(
        &mut self,
        id: MemberId,
        team: Option<String>,
    ) -> Result<(), Rejection> {
        let claim = self.state.members.get(id)?.choice.claim_in(self.edition()?.game.info());
        if claim.is_some_and(|(_, claim)| claim.is_assigned) {
            return Err(PartyCode::TeamAssigned.fixed("The host has chosen your team."));
        }
        self.claim_team(id, team, false)
    }

    pub(super) fn assign_team(
        &mut self,
        id: MemberId,
        team: Option<String>,
    ) -> Result<(), Rejection> {
        self.claim_team(id, team, true)
    }

    pub(super) fn set_game_role(&mut self, id: MemberId, role: String) -> Result<(), Rejection> {
        let info = self.edition()?.game.info();
        if !info.roles.contains(&role.as_str()) {
            return Err(ErrorCode::UnknownRole.because(unknown(info, "role", info.roles)));
        }
        self.choice_of(id)?.role = Some(role);
        Ok(())
    }

    /// Drops every claim, and deals the people out evenly as if each had chosen.
    pub(super) fn shuffle_teams(&mut self) -> Result<(), Rejection> {
        let edition = self.edition()?;
        let info = edition.game.info();
        if info.teams.is_empty() {
            return Err(ErrorCode::UnknownTeam.because(unknown(info, "team", info.teams)));
        }
        let people = self.likely_lineup(edition).into_iter().filter(|one| one.is_person());
        let mut people: Vec<_> = people.map(|one| one.id).collect();
        let mut teams = info.teams.to_vec();
        let mut rng = Rng::new(self.core.services().seed());
        rng.shuffle(&mut people);
        rng.shuffle(&mut teams);

        self.state.members.everyone_mut().for_each(|one| one.choice.claim = None);
        for (id, &team) in people.into_iter().zip(teams.iter().cycle()) {
            self.claim_team(id, Some(team.into()), false)?;
        }
        Ok(())
    }

    fn claim_team(
        &mut self,
        id: MemberId,
        team: Option<String>,
        is_assigned: bool,
    ) -> Result<(), Rejection> {
        let info = self.edition()?.game.info();
        if team.as_deref().is_some_and(|team| !info.teams.contains(&team)) {
            return Err(ErrorCode::UnknownTeam.because(unknown(info, "team", info.teams)));
        }
        let claims = self.state.members.iter().filter_map(|one| one.choice.claim.as_ref());
        let next = claims.map(|claim| claim.number + 1).max().unwrap_or_default();
        let choice = self.choice_of(id)?;
        // A second tap on one's own team must not cost one's place on it.
        let same = choice.claim.take().filter(|old| Some(&old.team) == team.as_ref());
        let number = same.map_or(next, |old| old.number);
        choice.claim = team.map(|team| Claim { team, is_assigned, number });
        Ok(())
    }

    fn choice_of(&mut self, id: MemberId) -> Result<&mut Choice, Rejection> {
        match self.state.members.get_mut(id)? {
            Member { role: Role::Player, choice, .. } => Ok(choice),
            _ => Err(ErrorCode::NotPlaying.fixed("Only players have teams and roles.")),
        }
    }
}

fn unknown(info: &GameInfo, kind: &str, names: &[&str]) -> String {
    let game = info.display_name;
    match names {
        [] => format!("{game} has no {kind}s."),
        _ => format!("{game} has no such {kind}. Choose from: {}.", names.join(", ")),
    }
}
