//! How one phase of an evening leads to the next.

use shindig_core::{ErrorCode, Millis, Outcome, Past, Rejection, Rng, Setup};

use super::casting::Casting;
use super::member::{Member, Totals};
use super::phase::Phase;
use super::seating::Seating;
use super::{LastMatch, Party, Role};
use crate::{Edition, MatchId, MatchRecord, MemberId, PartyCode};

const MAX_CANDIDATES: usize = 5;

/// About a thousand ordinary ids. They go into each save and each result, whatever the pack.
const RECENT_BYTES: usize = 16 << 10;

impl Party {
    pub(super) fn enter(&mut self, phase: Phase) {
        if !matches!(phase, Phase::Playing | Phase::RoundResults { .. }) {
            self.core.clear_match();
            self.state.seating = Seating::default();
        }
        for member in self.state.members.iter_mut() {
            member.ready = false;
            member.vote = None;
        }
        self.state.phase = phase;
    }

    /// Ends the current wait. If what comes next cannot begin, the room is told why.
    pub(super) fn next_phase(&mut self, now: Millis) {
        if let Err(why) = self.try_next_phase(now) {
            self.announce(why.message);
            self.enter(Phase::Waiting);
        }
    }

    fn try_next_phase(&mut self, now: Millis) -> Result<(), Rejection> {
        let limits = &self.core.services().limits;
        match &self.state.phase {
            Phase::Waiting | Phase::Playing => {}
            Phase::Voting { candidates, .. } => {
                self.state.game = self.winner(candidates);
                self.enter(Phase::GameSettings { ends_at: now + limits.settings });
            }
            Phase::GameSettings { .. } => self.show_instructions(now)?,
            Phase::Instructions { .. } if !self.edition()?.game.info().counts_down => {
                self.enter(Phase::Countdown { ends_at: now + limits.countdown });
            }
            Phase::Instructions { .. } | Phase::Countdown { .. } => drop(self.start_match(now)?),
            Phase::RoundResults { .. } => self.enter(Phase::Waiting),
            Phase::FinalStandings => {
                self.state.members.reset_totals();
                self.state.matches_played = 0;
                self.state.last = None;
                self.enter(Phase::Waiting);
            }
        }
        Ok(())
    }

    pub(super) fn call_vote(&mut self, now: Millis) -> Result<(), Rejection> {
        let ids = self.core.services().registry.iter().map(|game| game.info().id.to_owned());
        let playable = |id: &String| {
            self.core.services().edition(id).is_ok_and(|one| self.lineup(one).is_ok())
        };
        let mut candidates: Vec<_> = ids.filter(playable).collect();
        if candidates.is_empty() {
            return Err(PartyCode::TooFewPlayers.fixed("No game has enough players yet."));
        }
        Rng::new(self.core.services().seed()).shuffle(&mut candidates);
        candidates.truncate(MAX_CANDIDATES);
        self.enter(Phase::Voting { ends_at: now + self.limits().voting, candidates });
        Ok(())
    }

    pub(super) fn vote(&mut self, voter: MemberId, game: String) -> Result<(), Rejection> {
        if !matches!(&self.state.phase, Phase::Voting { candidates, .. } if candidates.contains(&game))
        {
            return Err(PartyCode::NotACandidate.fixed("That game is not in the vote."));
        }
        let member = self.state.members.get_mut(voter)?;
        if member.role != Role::Player {
            return Err(ErrorCode::NotPlaying.fixed("Only players vote."));
        }
        member.vote = Some(game);
        Ok(())
    }

    pub(super) fn votes_for(&self, game: &str) -> usize {
        self.state.members.iter().filter(|member| member.vote.as_deref() == Some(game)).count()
    }

    fn winner(&self, candidates: &[String]) -> String {
        let most = candidates.iter().map(|game| self.votes_for(game)).max();
        let tied: Vec<_> =
            candidates.iter().filter(|game| Some(self.votes_for(game)) == most).collect();
        Rng::new(self.core.services().seed())
            .pick(&tied)
            .map_or(&self.state.game, |game| game)
            .clone()
    }

    pub(super) fn show_instructions(&mut self, now: Millis) -> Result<(), Rejection> {
        let edition = self.edition()?;
        self.try_dealing(edition, self.lineup(edition)?.len())?;
        let wait = Millis::seconds(edition.game.info().instruction_duration_seconds);
        self.core.reserve_match(&self.state.game)?;
        self.enter(Phase::Instructions { ends_at: now + wait });
        Ok(())
    }

    /// Who would play. Bots sit out before people do, and then those who have played most.
    pub(super) fn lineup(&self, edition: &Edition) -> Result<Vec<&Member>, Rejection> {
        let info = edition.game.info();
        let has_bot = edition.game.listing().has_bot;
        let able = |one: &&Member| one.is_available() && (has_bot || one.is_person());
        let mut lineup: Vec<_> = self.state.members.iter().filter(able).collect();
        // One team needs another to play against.
        let needed = info.teams.len().min(2).max(info.min_players.into());
        if lineup.len() < needed {
            let message = format!("{} needs at least {needed} players.", info.display_name);
            return Err(PartyCode::TooFewPlayers.because(message));
        }
        lineup.sort_by_key(|member| (member.is_bot(), !member.is_here(), member.totals.played));
        lineup.truncate(info.max_players.into());
        lineup.sort_by_key(|member| member.id);
        Ok(lineup)
    }

    pub(super) fn start_match(&mut self, now: Millis) -> Result<MatchId, Rejection> {
        let edition = self.edition()?;
        let lineup = self.lineup(edition)?;
        let Casting { teams, roles } = Casting::of(&lineup, edition.game.info());
        let recent = self.state.recent.get(&self.state.game).cloned().unwrap_or_default();
        let setup = Setup {
            players: lineup.iter().map(|member| member.name.clone()).collect(),
            teams,
            roles,
            settings: self.settings(),
            past: Past { recent, party_round: self.state.matches_played },
            ..Setup::default()
        };
        let seating = Seating::of(&lineup);
        let id = self.core.start_match(now, &self.state.game, setup)?;
        self.state.seating = seating;
        self.enter(Phase::Playing);
        Ok(id)
    }

    /// Notes what the match drew from its pack, so that the next draws something else.
    pub(super) fn remember_content(&mut self, game: &str) {
        let Some(play) = self.core.play() else { return };
        let used = play.ask(|game| game.used_content().to_vec()).unwrap_or_default();
        let recent = self.state.recent.entry(game.into()).or_default();
        recent.retain(|id| !used.contains(id));
        recent.extend(used);
        forget_the_oldest(recent);
    }

    pub(super) fn show_results(&mut self, now: Millis, record: &MatchRecord) {
        let results = record.results();
        let winners = results.winners();
        let edition = self.core.services().edition(&record.edition.game);
        let scale = edition.map_or(1, |edition| edition.game.info().party_scale);
        for ranking in &results.rankings {
            let holder = self.state.seating.holder(ranking.seat);
            if let Some(totals) = holder.and_then(|id| self.state.members.totals_mut(id)) {
                let score = ranking.score.saturating_mul(scale);
                let wins = winners.contains(&ranking.seat).into();
                totals.add(Totals { score, wins, played: 1 });
            }
        }
        self.state.matches_played += u32::from(results.outcome == Outcome::Completed);
        let id = record.id.clone();
        let game = record.edition.game.clone();
        let seats = self.state.seating.view();
        self.state.last = Some(LastMatch { id, game, seats, results, winners, stored: false });
        let limits = self.limits();
        let wait = if self.state.has_roster { limits.roster_results } else { limits.results };
        self.enter(Phase::RoundResults { ends_at: now + wait });
    }
}

fn forget_the_oldest(recent: &mut Vec<String>) {
    let mut bytes = 0;
    let is_past_the_limit = |id: &String| {
        // With its quotation marks and its comma.
        bytes += id.len() + 3;
        bytes > RECENT_BYTES
    };
    if let Some(last) = recent.iter().rposition(is_past_the_limit) {
        recent.drain(..=last);
    }
}
