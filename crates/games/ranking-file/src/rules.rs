//! The phases of a match, and what moves it from one to the next.

use std::collections::BTreeSet;

use shindig_core::{
    Answers, Bot, Context, Digest, Game, GameInfo, Millis, PackNote, Past, Plan, Presence,
    Rejection, Results, Scene, Seat, To, Viewer,
};

use crate::bot::Ranker;
use crate::input::{ALREADY_SUBMITTED, NOT_IN_ROUND, check_ranking};
use crate::round::Round;
use crate::state::{Board, LOCK_IN_SECONDS, Phase};
use crate::versions::IDLERS_SINCE;
use crate::{Category, Event, Input, RankingFile, Settings, View, deal, history, scoring, view};

impl Game for RankingFile {
    type Settings = Settings;
    type Content = Category;
    type Input = Input;
    type View = View;
    type Event = Event;

    const SCREENS: shindig_core::Screens = shindig_core::screens!("screens");
    const INFO: GameInfo = crate::info::INFO;

    fn start(past: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let mut rng = cx.rng.stream("categories");
        let draws = deal::deal(&cx.scene(), &past.recent, &mut rng)?;
        let mut game =
            Self { phase: Phase::Transition, ends_at: None, round: 0, draws, scored: Vec::new() };
        history::log_setup(cx);
        game.start_round(cx);
        Ok(game)
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let (Phase::Ranking(board) | Phase::LockIn(board)) = &mut self.phase else {
            return Err(Rejection::WRONG_PHASE);
        };
        let (Input::UpdateRanking { ranking } | Input::SubmitRanking { ranking }) = &input;
        let own = board.rankings.get_mut(&seat).ok_or(NOT_IN_ROUND)?;
        check_ranking(ranking, cx.settings.items_per_category)?;
        if board.submitted.has(seat) {
            return Err(ALREADY_SUBMITTED);
        }
        own.clone_from(ranking);
        if cx.rules_version >= IDLERS_SINCE {
            board.arranged.insert(seat);
        }
        if matches!(input, Input::SubmitRanking { .. }) && board.submitted.give(seat, ()) {
            let (submitted, total) = board.submitted.progress(board.awaited(cx.players));
            cx.emit(To::ALL, Event::SubmissionCount { submitted, total });
            history::log_submission(self.draw(), seat, ranking, cx);
            self.hurry_if_all_submitted(cx);
        } else {
            cx.keep_views();
            cx.redraw(To::seat(seat) | To::SPECTATOR);
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        self.ends_at
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        match std::mem::replace(&mut self.phase, Phase::GameOver) {
            Phase::CategoryReveal(board) => self.enter(Phase::Ranking(board), cx),
            Phase::Ranking(board) => {
                cx.emit(To::ALL, Event::LockInPhase { lock_in_seconds: LOCK_IN_SECONDS });
                self.enter(Phase::LockIn(board), cx);
            }
            Phase::LockIn(board) => self.score_round(&board, cx),
            Phase::ResultsReveal => self.enter(Phase::Transition, cx),
            Phase::Transition => self.start_round(cx),
            Phase::GameOver => {}
        }
    }

    fn presence(&mut self, _: Seat, _: Presence, cx: &mut Context<Self>) {
        self.hurry_if_all_submitted(cx);
    }

    fn stop(&mut self, cx: &mut Context<Self>) {
        self.phase = Phase::GameOver;
        self.ends_at = None;
        history::log_standings(&self.scored, cx);
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        view::draw(self, viewer, scene)
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        scoring::results(&self.scored, scene)
    }

    fn review_pack(plan: &Plan<Self>) -> Vec<PackNote> {
        deal::review(plan)
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Ranker))
    }

    fn digest(&self, scene: &Scene<Self>) -> Digest {
        history::digest(self, scene)
    }

    #[cfg(feature = "ts")]
    fn typescript() -> Option<String> {
        Some(shindig_core::typescript::of_game::<Self>())
    }
}

impl RankingFile {
    fn enter(&mut self, phase: Phase, cx: &Context<Self>) {
        self.ends_at = Some(cx.now + phase.duration(cx.settings));
        self.phase = phase;
    }

    fn start_round(&mut self, cx: &mut Context<Self>) {
        let seated: Vec<_> = cx.players.remaining().collect();
        if self.round == cx.settings.total_rounds || seated.is_empty() {
            self.stop(cx);
            return cx.finish();
        }
        self.round += 1;
        let deal = |seat| {
            let mut ranking: Vec<_> = (1..=cx.settings.items_per_category as u8).collect();
            cx.rng.shuffle(&mut ranking);
            (seat, ranking)
        };
        let rankings = seated.into_iter().map(deal).collect();
        cx.use_content(&self.draw().category(cx.content).id);
        history::log_round_start(self, cx);
        let reveal = Event::CategoryReveal {
            round: self.round,
            total_rounds: cx.settings.total_rounds,
            category: view::topic(self.draw(), cx.content),
            ranking_duration_seconds: cx.settings.ranking_duration,
        };
        cx.emit(To::ALL, reveal);
        let board = Board { rankings, submitted: Answers::default(), arranged: BTreeSet::new() };
        self.enter(Phase::CategoryReveal(board), cx);
    }

    fn hurry_if_all_submitted(&mut self, cx: &mut Context<Self>) {
        if let Phase::Ranking(board) = &self.phase
            && board.submitted.are_all_in(board.awaited(cx.players))
        {
            self.wake(cx);
        }
    }

    fn score_round(&mut self, board: &Board, cx: &mut Context<Self>) {
        let is_idle = |seat| cx.rules_version >= IDLERS_SINCE && !board.arranged.contains(&seat);
        let round = Round::score(&board.rankings, is_idle, cx.settings.enable_outlier_bonus);
        history::log_round(self.draw(), &round, cx);
        cx.emit(To::ALL, Event::round_results(self.draw(), &round, cx.content));
        self.scored.push(round);
        cx.emit(To::ALL, Event::score_update(&self.scored, cx.players));
        self.enter(Phase::ResultsReveal, cx);
    }
}
