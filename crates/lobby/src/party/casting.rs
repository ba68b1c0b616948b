//! Turns the players' choices into the teams and roles of the next match.

use std::collections::BTreeMap;

use shindig_core::{GameInfo, Role, Team};

use super::balance::Balance;
use super::member::Member;
use super::phase::Phase;
use super::{PartView, Party};
use crate::{Edition, MemberId};

/// The teams and roles of a lineup, by seat. Each list is empty if the game asks for none.
pub(super) struct Casting {
    pub teams: Vec<Team>,
    pub roles: Vec<Role>,
}

impl Casting {
    pub fn of(lineup: &[&Member], info: &GameInfo) -> Self {
        let (mut teams, mut balance) = grant_claims(lineup, info);
        // People first, so that they do not all face the bots.
        for are_bots in [false, true] {
            for (member, team) in lineup.iter().zip(&mut teams) {
                if team.is_none() && member.is_bot() == are_bots {
                    *team = balance.add_to_smallest();
                }
            }
        }
        let roles = deal_roles(lineup, &teams, info);
        Self { teams: teams.into_iter().flatten().collect(), roles }
    }
}

/// The host's claims come first, and then the others, oldest first. So nobody who changes sides
/// can push out someone who chose before them.
fn grant_claims(lineup: &[&Member], info: &GameInfo) -> (Vec<Option<Team>>, Balance) {
    let claim_of = |seat: usize| Some((seat, lineup[seat].choice.claim_in(info)?));
    let mut claims: Vec<_> = (0..lineup.len()).filter_map(claim_of).collect();
    claims.sort_by_key(|(_, (_, claim))| (!claim.is_assigned, claim.number));

    let mut teams = vec![None; lineup.len()];
    let mut balance = Balance::new(info.teams.len(), lineup.len());
    for (seat, (team, claim)) in claims {
        teams[seat] = match claim.is_assigned {
            true => balance.add_if_opposed(team),
            false => balance.add_if_even(team),
        };
    }
    (teams, balance)
}

/// A bot that has not been given a role takes the one of which its team has fewest.
fn deal_roles(lineup: &[&Member], teams: &[Option<Team>], info: &GameInfo) -> Vec<Role> {
    let mut roles: Vec<_> = lineup.iter().map(|member| own_role(member, info)).collect();
    let mut counts = BTreeMap::new();
    for (&team, &role) in teams.iter().zip(&roles) {
        *counts.entry((team, role)).or_insert(0) += 1;
    }
    for (&team, role) in teams.iter().zip(&mut roles).filter(|(_, role)| role.is_none()) {
        *role = Role::all(info.roles.len()).min_by_key(|&one| counts.get(&(team, Some(one))));
        *counts.entry((team, *role)).or_insert(0) += 1;
    }
    roles.into_iter().flatten().collect()
}

/// A person who has not chosen has the first.
fn own_role(member: &Member, info: &GameInfo) -> Option<Role> {
    let first = Role::all(info.roles.len()).next().filter(|_| member.is_person());
    member.choice.role_in(info).or(first)
}

impl Party {
    /// Who would play, or every player who is available if those are too few.
    pub(super) fn likely_lineup(&self, edition: &Edition) -> Vec<&Member> {
        let available = self.state.members.iter().filter(|member| member.is_available());
        self.lineup(edition).unwrap_or_else(|_| available.collect())
    }

    /// Those who have not chosen get no team until the choosing is over. If they did, one player's
    /// choice would be seen to move all the rest.
    pub(super) fn part_views(&self) -> BTreeMap<MemberId, PartView> {
        let has_parts = |info: &GameInfo| !(info.teams.is_empty() && info.roles.is_empty());
        let edition = self.edition().ok().filter(|edition| has_parts(edition.game.info()));
        let Some(edition) = edition.filter(|_| self.state.phase != Phase::Playing) else {
            return BTreeMap::new();
        };
        let info = edition.game.info();
        let lineup = self.likely_lineup(edition);
        let team_name = |team: Team| info.teams[team.index()].to_owned();
        let role_name = |role: Role| info.roles[role.index()].to_owned();
        let chosen = |member: &Member| {
            let claim = member.choice.claim_in(info);
            let part = PartView {
                team: None,
                wanted: claim.map(|(team, _)| team_name(team)),
                assigned: claim.is_some_and(|(_, claim)| claim.is_assigned),
                role: own_role(member, info).map(role_name),
            };
            (member.id, part)
        };
        let mut parts: BTreeMap<_, _> = self.state.members.players().map(chosen).collect();

        let (teams, roles) = match self.state.phase {
            Phase::Instructions { .. } | Phase::Countdown { .. } => {
                let Casting { teams, roles } = Casting::of(&lineup, info);
                (teams.into_iter().map(Some).collect(), roles)
            }
            _ => (grant_claims(&lineup, info).0, Vec::new()),
        };
        for (seat, member) in lineup.iter().enumerate() {
            let part = parts.entry(member.id).or_default();
            part.team = teams.get(seat).copied().flatten().map(team_name);
            part.role = roles.get(seat).copied().map(role_name).or(part.role.take());
        }
        parts
    }
}
