//! The phases of an evening, and how one leads to the next.

use serde::{Deserialize, Serialize};
use shindig_core::{ErrorCode, Millis, Outcome, Past, Rejection, Rng, Setup};

use super::member::{Member, Standing};
use super::seating::Seating;
use super::{Command, LastMatch, Party, Role};
use crate::{Edition, MatchId, MatchRecord, MemberId, PartyCode, Play};

const MAX_CANDIDATES: usize = 5;

/// Matches begin up to this long after their countdown, so that rooms do not tick in step.
const STAGGER_MS: u32 = 67;

/// About a thousand ordinary ids. They go into each save and each result, whatever the pack.
const RECENT_BYTES: usize = 16 << 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Phase {
    Waiting,
    Voting { ends_at: Millis, candidates: Vec<String> },
    GameSettings { ends_at: Millis },
    Instructions { ends_at: Millis },
    Countdown { ends_at: Millis },
    Playing,
    RoundResults { ends_at: Millis },
    FinalStandings,
}

impl Phase {
    pub fn ends_at(&self) -> Option<Millis> {
        match *self {
            Self::Waiting | Self::Playing | Self::FinalStandings => None,
            Self::Voting { ends_at, .. }
            | Self::GameSettings { ends_at }
            | Self::Instructions { ends_at }
            | Self::Countdown { ends_at }
            | Self::RoundResults { ends_at } => Some(ends_at),
        }
    }

    pub fn allows(&self, command: &Command) -> bool {
        use Command as C;
        let between_matches =
            matches!(self, Self::Waiting | Self::GameSettings { .. } | Self::RoundResults { .. });
        match command {
            C::Chat { .. } | C::Leave | C::AddBot | C::Kick { .. } | C::HandOver { .. } => true,
            C::Lock { .. } | C::Seat { .. } | C::GiveBack { .. } | C::LiftBar { .. } => true,
            C::PickGame { .. } | C::SetSettings { .. } | C::ResetPack => between_matches,
            C::CallVote | C::Start | C::EndParty => between_matches,
            C::Vote { .. } => matches!(self, Self::Voting { .. }),
            C::Ready => matches!(self, Self::Instructions { .. }),
            C::Rename { .. } => *self != Self::Playing,
            C::Skip => !matches!(self, Self::Waiting | Self::Playing),
            C::Abort => {
                !matches!(self, Self::Waiting | Self::RoundResults { .. } | Self::FinalStandings)
            }
            C::Pause { .. } | C::EndMatch | C::NameSpectator { .. } | C::StandIn { .. } => {
                *self == Self::Playing
            }
        }
    }
}

impl Party {
    pub(super) fn enter(&mut self, phase: Phase) {
        if !matches!(phase, Phase::Playing | Phase::RoundResults { .. }) {
            (self.play, self.state.seating) = Default::default();
            // They are addressed by seat, and the next match seats other people.
            self.outbox.events.clear();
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
        let limits = &self.services.limits;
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
                self.state.members.reset_standings();
                self.state.matches_played = 0;
                self.state.last = None;
                self.enter(Phase::Waiting);
            }
        }
        Ok(())
    }

    pub(super) fn call_vote(&mut self, now: Millis) -> Result<(), Rejection> {
        let ids = self.services.registry.iter().map(|game| game.info().id.to_owned());
        let playable =
            |id: &String| self.services.edition(id).is_ok_and(|one| self.lineup(one).is_ok());
        let mut candidates: Vec<_> = ids.filter(playable).collect();
        if candidates.is_empty() {
            return Err(PartyCode::TooFewPlayers.fixed("No game has enough players yet."));
        }
        Rng::new(self.services.seed()).shuffle(&mut candidates);
        candidates.truncate(MAX_CANDIDATES);
        self.enter(Phase::Voting { ends_at: now + self.services.limits.voting, candidates });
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
        Rng::new(self.services.seed()).pick(&tied).map_or(&self.state.game, |game| game).clone()
    }

    pub(super) fn show_instructions(&mut self, now: Millis) -> Result<(), Rejection> {
        let edition = self.edition()?;
        self.services.check_accepting_matches(edition.game.info().resumes_after_crash)?;
        self.try_dealing(edition, self.lineup(edition)?.len())?;
        (self.match_permit)()?;
        let wait = Millis::seconds(edition.game.info().instruction_duration_seconds);
        self.enter(Phase::Instructions { ends_at: now + wait });
        Ok(())
    }

    /// Who would play. Bots sit out before people do, and then those who have played most.
    pub(super) fn lineup(&self, edition: &Edition) -> Result<Vec<&Member>, Rejection> {
        let info = edition.game.info();
        let has_bot = edition.game.listing().has_bot;
        let able = |one: &&Member| one.is_available() && (has_bot || one.is_person());
        let mut lineup: Vec<_> = self.state.members.iter().filter(able).collect();
        if lineup.len() < info.min_players.into() {
            let message =
                format!("{} needs at least {} players.", info.display_name, info.min_players);
            return Err(PartyCode::TooFewPlayers.because(message));
        }
        lineup.sort_by_key(|member| (member.is_bot(), !member.is_here(), member.record.played));
        lineup.truncate(info.max_players.into());
        lineup.sort_by_key(|member| member.id);
        Ok(lineup)
    }

    pub(super) fn start_match(&mut self, now: Millis) -> Result<MatchId, Rejection> {
        let edition = self.edition()?.clone();
        let lineup = self.lineup(&edition)?;
        let recent = self.state.recent.get(&self.state.game).cloned().unwrap_or_default();
        let setup = Setup {
            players: lineup.iter().map(|member| member.name.clone()).collect(),
            settings: self.settings(),
            past: Past { recent, party_round: self.state.matches_played },
            ..Setup::default()
        };
        let seating = Seating::of(&lineup);
        let origin = now + Millis(self.state.code.spread(STAGGER_MS).into());
        let play = Play::start(origin, edition, setup, &self.services, &mut self.outbox)?;
        let id = self.play.insert(play).id().clone();
        self.state.seating = seating;
        self.enter(Phase::Playing);
        Ok(id)
    }

    pub(super) fn match_has_just_ended(&self) -> bool {
        matches!(self.state.phase, Phase::Playing) && self.play.as_ref().is_some_and(Play::is_over)
    }

    pub(super) fn finish_match(&mut self, now: Millis) {
        let Some(play) = &mut self.play else { return };
        let used = play.ask(|game| game.used_content().to_vec()).unwrap_or_default();
        let record =
            play.record(self.state.code, self.state.seating.participants(), &mut self.outbox);
        let recent = self.state.recent.entry(record.edition.game.clone()).or_default();
        recent.retain(|id| !used.contains(id));
        recent.extend(used);
        forget_the_oldest(recent);
        self.show_results(now, record);
    }

    pub(super) fn show_results(&mut self, now: Millis, record: MatchRecord) {
        let results = record.results();
        let winners = results.winners();
        let edition = self.services.edition(&record.edition.game);
        let scale = edition.map_or(1, |edition| edition.game.info().party_scale);
        for ranking in &results.rankings {
            let holder = self.state.seating.holder(ranking.seat);
            if let Some(standing) = holder.and_then(|id| self.state.members.standing_mut(id)) {
                let score = ranking.score.saturating_mul(scale);
                let wins = winners.contains(&ranking.seat).into();
                standing.add(Standing { score, wins, played: 1 });
            }
        }
        self.state.matches_played += u32::from(results.outcome == Outcome::Completed);
        let id = record.id.clone();
        let game = record.edition.game.clone();
        let seats = self.state.seating.view();
        self.state.last = Some(LastMatch { id, game, seats, results, winners, stored: false });
        self.outbox.records.finished.push(record);
        let limits = &self.services.limits;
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
