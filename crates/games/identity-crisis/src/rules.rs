//! The phases of a match, and what moves it from one to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use shindig_core::{
    Answers, Bot, Context, Digest, Game, GameInfo, Millis, PackNote, Past, Plan, Presence,
    Rejection, Results, Scene, Seat, To, Viewer,
};

use crate::bot::Detective;
use crate::input::{ALREADY_VOTED, NOT_YOUR_TURN, OWN_QUESTION, QUESTION_CHARS, trimmed};
use crate::state::{Phase, Question};
use crate::{
    Event, Identity, IdentityCrisis, Input, Settings, View, Vote, deal, event, history, scoring,
    visibility,
};

type Cx<'a> = Context<'a, IdentityCrisis>;

impl Game for IdentityCrisis {
    type Settings = Settings;
    type Content = Identity;
    type Input = Input;
    type View = View;
    type Event = Event;

    const SCREENS: shindig_core::Screens = shindig_core::screens!("screens");
    const INFO: GameInfo = crate::info::INFO;

    fn start(past: &Past, cx: &mut Cx) -> Result<Self, Rejection> {
        let mut rng = cx.rng.stream("identities");
        let cards = deal::deal(&cx.scene(), past, &mut rng)?;
        let mut order: Vec<_> = cx.players.seats().collect();
        cx.rng.shuffle(&mut order);
        let game = Self {
            phase: Phase::AssignmentReveal,
            ends_at: Phase::AssignmentReveal.duration(cx.settings),
            turn: 0,
            order,
            cards,
            questions: Vec::new(),
            early_guesses: Answers::default(),
            final_guesses: Answers::default(),
            drafts: BTreeMap::new(),
            drawn: Arc::default(),
        };
        for seat in cx.players.seats() {
            cx.use_content(&game.identity(seat, cx.content).id);
        }
        history::log_setup(&game, cx);
        event::announce_cards(&game, cx);
        Ok(game)
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Cx) -> Result<(), Rejection> {
        match input {
            Input::AskQuestion { question } => self.ask(seat, &question, cx),
            Input::Vote { vote } => self.vote(seat, Some(vote), cx),
            Input::Abstain {} => self.vote(seat, None, cx),
            Input::EarlyGuess { guess } => self.guess_early(seat, &guess, cx),
            Input::FinalGuess { guess } => self.guess_finally(seat, &guess, cx),
            Input::DraftGuess { guess } => self.draft_guess(seat, &guess, cx),
            Input::Pass {} => self.check_turn(seat).map(|()| self.next_turn(cx)),
        }?;
        self.move_on_if_done(cx);
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ends_at)
    }

    fn wake(&mut self, cx: &mut Cx) {
        match &self.phase {
            Phase::AssignmentReveal | Phase::Ask(_) | Phase::VoteResults => self.next_turn(cx),
            Phase::Vote(question) => self.count_votes(question.clone(), cx),
            Phase::FinalGuess => self.reveal(cx),
            Phase::Results => cx.finish(),
        }
    }

    fn presence(&mut self, _: Seat, _: Presence, cx: &mut Cx) {
        self.move_on_if_done(cx);
    }

    fn stop(&mut self, cx: &mut Cx) {
        if !matches!(self.phase, Phase::Results) {
            self.reveal(cx);
        }
        self.ends_at = cx.now;
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        visibility::draw(self, viewer, scene)
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        scoring::results(self, scene)
    }

    fn review_pack(plan: &Plan<Self>) -> Vec<PackNote> {
        deal::review(plan)
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Detective::default()))
    }

    fn digest(&self, scene: &Scene<Self>) -> Digest {
        history::digest(self, scene)
    }

    #[cfg(feature = "ts")]
    fn typescript() -> Option<String> {
        Some(shindig_core::typescript::of_game::<Self>())
    }
}

impl IdentityCrisis {
    fn check_turn(&self, seat: Seat) -> Result<(), Rejection> {
        match self.phase {
            Phase::Ask(asker) if asker == seat => Ok(()),
            Phase::Ask(_) => Err(NOT_YOUR_TURN),
            _ => Err(Rejection::WRONG_PHASE),
        }
    }

    fn ask(&mut self, seat: Seat, text: &str, cx: &mut Cx) -> Result<(), Rejection> {
        self.check_turn(seat)?;
        let text = trimmed("question", text, QUESTION_CHARS)?;
        cx.emit(To::ALL, Event::QuestionAsked { question: text.clone(), asker_seat: seat });
        let question = Question { asker: seat, text, turn: self.turn, votes: Answers::default() };
        history::log_question(&question, cx);
        self.enter(Phase::Vote(question), cx);
        Ok(())
    }

    fn vote(&mut self, seat: Seat, vote: Option<Vote>, cx: &mut Cx) -> Result<(), Rejection> {
        let Phase::Vote(question) = &mut self.phase else { return Err(Rejection::WRONG_PHASE) };
        if seat == question.asker {
            return Err(OWN_QUESTION);
        }
        if !question.votes.give(seat, vote) {
            return Err(ALREADY_VOTED);
        }
        let (votes_received, total_voters) = question.votes.progress(question.voters(cx.players));
        cx.emit(To::ALL, Event::VoteReceived { votes_received, total_voters });
        if let Some(vote) = vote {
            history::log_vote(seat, vote, cx);
        }
        Ok(())
    }

    /// Ends the phase early once it waits for nobody.
    fn move_on_if_done(&mut self, cx: &mut Cx) {
        let is_done = match &self.phase {
            Phase::Ask(asker) => !self.may_ask(*asker, cx),
            Phase::Vote(question) => question.votes.are_all_in(question.voters(cx.players)),
            Phase::FinalGuess => self.guessers(cx.players).all(|seat| self.final_guesses.has(seat)),
            Phase::AssignmentReveal | Phase::VoteResults | Phase::Results => false,
        };
        if is_done {
            self.wake(cx);
        }
    }

    fn may_ask(&self, seat: Seat, cx: &Cx) -> bool {
        !self.early_guesses.has(seat) && !cx.players.has_left(seat)
    }

    fn enter(&mut self, phase: Phase, cx: &Cx) {
        self.ends_at = cx.now + phase.duration(cx.settings);
        self.phase = phase;
        self.drawn = Arc::new(visibility::draw_long_parts(self, &cx.scene()));
    }

    fn next_turn(&mut self, cx: &mut Cx) {
        while self.turn < self.total_turns(cx.settings) {
            let asker = self.order[self.turn as usize % self.order.len()];
            self.turn += 1;
            if self.may_ask(asker, cx) {
                self.enter(Phase::Ask(asker), cx);
                return event::announce_turn(self, asker, cx);
            }
        }
        if self.guessers(cx.players).next().is_none() {
            return self.reveal(cx);
        }
        let duration_seconds = cx.settings.final_guess_duration;
        cx.emit(To::ALL, Event::FinalGuessPhase { duration_seconds });
        self.enter(Phase::FinalGuess, cx);
    }

    fn count_votes(&mut self, question: Question, cx: &mut Cx) {
        let votes = question.tally();
        let majority_answer = question.majority();
        cx.emit(
            To::ALL,
            Event::VoteResults { question: question.text.clone(), votes, majority_answer },
        );
        history::log_tally(&question, cx);
        self.questions.push(question);
        self.enter(Phase::VoteResults, cx);
    }

    fn reveal(&mut self, cx: &mut Cx) {
        self.count_drafts(cx);
        self.enter(Phase::Results, cx);
        cx.emit(To::ALL, Event::Results);
        history::log_reveals(self, cx);
    }
}
