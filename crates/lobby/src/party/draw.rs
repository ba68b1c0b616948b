//! Drawing a party's views.

use shindig_core::shared_ranks;

use super::member::Member;
use super::phase::Phase;
use super::{
    Candidate, MatchView, MemberView, Party, PartyPhase, PartyView, PartyYou, Plays, Role,
};
use crate::MemberId;

impl Party {
    /// What everyone sees.
    pub fn view(&self) -> PartyView {
        let state = &self.state;
        let (phase, candidates) = match &state.phase {
            Phase::Waiting => (PartyPhase::Waiting, &[][..]),
            Phase::Voting { candidates, .. } => (PartyPhase::Voting, &candidates[..]),
            Phase::GameSettings { .. } => (PartyPhase::GameSettings, &[][..]),
            Phase::Instructions { .. } => (PartyPhase::Instructions, &[][..]),
            Phase::Countdown { .. } => (PartyPhase::Countdown, &[][..]),
            Phase::Playing => (PartyPhase::Playing, &[][..]),
            Phase::RoundResults { .. } => (PartyPhase::RoundResults, &[][..]),
            Phase::FinalStandings => (PartyPhase::FinalStandings, &[][..]),
        };
        let tally = |game: &String| Candidate { game: game.clone(), votes: self.votes_for(game) };
        let about_to_play = matches!(phase, PartyPhase::Instructions | PartyPhase::Countdown);
        let edition = self.edition().ok().filter(|_| about_to_play);
        let lineup = edition.and_then(|edition| self.lineup(edition).ok());
        PartyView {
            code: self.core.code(),
            phase,
            ends_at: state.phase.ends_at(),
            host: state.host,
            absent_host: state.absent_host,
            locked: state.locked,
            members: self.member_views(),
            outside: state.members.outside.view(),
            game: state.game.clone(),
            settings: self.settings(),
            own_pack_entries: self.own_pack_entries(),
            keeps_built_in: self.keeps_built_in(),
            candidates: candidates.iter().map(tally).collect(),
            lineup: lineup.iter().flatten().map(|member| member.id).collect(),
            parts: self.part_views(),
            play: self.core.play().map(|play| MatchView {
                id: play.id().clone(),
                game: play.info().id.into(),
                clock: play.clock(),
                paused: self.pause_reason().filter(|_| !play.is_over()),
                waiting: state.seating.pause.waiting.clone().filter(|_| !play.is_over()),
                seats: state.seating.view(),
            }),
            last: state.last.clone(),
            matches_played: state.matches_played,
            chat: state.chat.clone(),
        }
    }

    /// What one member alone is told.
    pub fn you(&self, member: MemberId) -> PartyYou {
        PartyYou {
            member,
            seat: self.state.seating.seat_of(member),
            pack_notes: self.pack_notes_for(member),
            vote: self.state.members.get(member).ok().and_then(|one| one.vote.clone()),
            may_chat: self.may_chat(member),
            team_chat: self.team_chat_for(member),
            may_resume: self.may_resume(member),
            plays: self.plays(member),
        }
    }

    fn plays(&self, id: MemberId) -> Plays {
        match self.state.members.get(id).map(|member| member.role) {
            _ if self.state.seating.seat_of(id).is_some() => Plays::Now,
            Ok(Role::Player) => Plays::NextMatch,
            _ if self.could_seat_a_watcher() => Plays::WhenSeated,
            _ => Plays::WhenPlaceIsFree,
        }
    }

    fn member_views(&self) -> Vec<MemberView> {
        let members = &self.state.members;
        let is_ranked = |member: &Member| member.role == Role::Player || member.totals.played > 0;
        let ranked = members.iter().filter(|member| is_ranked(member));
        let scores: Vec<_> = ranked.map(|member| member.totals.score).collect();
        let mut ranks = shared_ranks(&scores).into_iter();
        let view = |member: &Member| MemberView {
            id: member.id,
            name: member.name.clone(),
            role: member.role,
            bot: member.is_bot(),
            connected: member.is_here(),
            character: member.character.unwrap_or_default(),
            available: member.is_available(),
            ready: member.ready,
            spectator: self.state.seating.is_spectator(member),
            score: member.totals.score,
            wins: member.totals.wins,
            rank: if is_ranked(member) { ranks.next() } else { None },
        };
        members.iter().filter(|member| member.role != Role::Screen).map(view).collect()
    }
}
