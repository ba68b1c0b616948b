//! The rules. Each turn, one player picks a word and draws it while the others guess.

use shindig_core::*;

use crate::drawing::Drawing;
use crate::info::{self, Options};
use crate::input::Input;
use crate::spelling::Verdict;
use crate::state::{Doodle, Effort, Points, Turn};
use crate::view::{Event, Guess, Phase, Player, View};
use crate::words::{self, Word};
use crate::{bot, history};

const CHOOSING_TIME: Millis = Millis::seconds(15);
const REVEAL_TIME: Millis = Millis::seconds(5);
/// How long a turn waits on a blank page, or for players who have dropped.
pub const PATIENCE: Millis = Millis::seconds(20);
/// For one player in one turn. That is more than one a second in the longest turn.
pub const MAX_GUESSES: u32 = 200;
const MAX_GUESS_CHARS: usize = 60;

impl Game for Doodle {
    type Settings = Options;
    type Content = Word;
    type Input = Input;
    type View = View;
    type Event = Event;
    const INFO: GameInfo = info::INFO;

    fn start(past: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let offers = words::deal(cx.content, &past.recent, cx.rng);
        let scores = vec![Points::default(); cx.players.count()];
        let turn = Turn::new(Seat(0), cx.now + CHOOSING_TIME, cx.players.count());
        Ok(Self { offers, drawn: Vec::new(), scores, round: 1, turn })
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        match (self.turn.phase, seat == self.turn.drawer, input) {
            (Phase::Choosing, true, Input::Choose { index: index @ 0..3 }) => {
                self.choose(index, cx)
            }
            (Phase::Drawing, true, Input::Stroke(piece)) => self.turn.drawing.add(piece)?,
            (Phase::Drawing, true, Input::Undo) => self.turn.drawing.undo(),
            (Phase::Drawing, true, Input::Clear) => self.turn.drawing = Drawing::default(),
            (Phase::Drawing, _, Input::Guess { text }) => self.guess(seat, text, cx)?,
            (Phase::Choosing, true, Input::Choose { .. }) => {
                return Err(Rejection::invalid("Pick one of the three words."));
            }
            (Phase::Reveal, ..) => return Err(Rejection::new("TOO_LATE", "That turn is over.")),
            _ => return Err(Rejection::WRONG_PHASE),
        }
        self.turn.mind_delays(cx);
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Millis::earliest([Some(self.turn.ends_at), self.turn.gives_up_at, self.turn.next_hint()])
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        match self.turn.phase {
            Phase::Choosing if cx.players.is_connected(self.turn.drawer) => self.choose(0, cx),
            Phase::Drawing if self.turn.next_hint() == Some(cx.now) => {
                self.turn.hints_shown += 1;
                cx.emit(To::ALL, Event::Hint);
            }
            Phase::Drawing => self.turn.reveal(cx),
            Phase::Choosing | Phase::Reveal => self.next_turn(cx),
        }
        self.turn.mind_delays(cx);
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        self.scores.resize(cx.players.count(), Points::default());
        self.turn.efforts.resize(cx.players.count(), Effort::default());
        let was_needed = seat == self.turn.drawer || !self.turn.awaits_a_guess(cx);
        match self.turn.phase {
            Phase::Choosing if cx.players.has_left(self.turn.drawer) => self.next_turn(cx),
            Phase::Drawing if change == Presence::Leave && was_needed => self.turn.reveal(cx),
            _ => self.turn.mind_delays(cx),
        }
    }

    fn stop(&mut self, cx: &mut Context<Self>) {
        if self.turn.phase == Phase::Drawing {
            self.turn.reveal(cx);
        }
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        let turn = &self.turn;
        let offer = self.offers[0].map(|word| &scene.content[word as usize]);
        let is_chosen = turn.phase != Phase::Choosing;
        let may_know = turn.phase == Phase::Reveal || turn.is_known_to(viewer);
        let is_hinted = |place| turn.hints[..turn.hints_shown].iter().any(|hint| hint.1 == place);
        let choices = offer.iter().filter(|_| may_know && !is_chosen);
        let player = |seat: Seat| Player {
            name: scene.players.name(seat).into(),
            score: self.scores[seat.index()].guessing + self.scores[seat.index()].drawing,
            gained: turn.efforts[seat.index()].gained,
            has_guessed: turn.efforts[seat.index()].has_guessed,
            has_left: scene.players.has_left(seat),
        };
        View {
            phase: turn.phase,
            ends_at: turn.ends_at,
            gives_up_at: turn.gives_up_at,
            round: self.round,
            rounds: scene.settings.rounds,
            house_rule: scene.settings.house_rule.clone(),
            drawer: turn.drawer,
            choices: choices.map(|word| word.text.clone()).collect(),
            word: (may_know && is_chosen).then(|| offer[0].text.clone()),
            pattern: if is_chosen { offer[0].pattern(is_hinted) } else { String::new() },
            // These clones share their items, and the engine sends only what has changed.
            drawing: turn.drawing.pieces().clone(),
            guesses: turn.guesses.clone(),
            near_miss: viewer.seat().and_then(|seat| turn.efforts[seat.index()].near_miss.clone()),
            players: scene.players.seats().map(player).collect(),
        }
    }

    fn may_chat(&self, viewer: Viewer) -> bool {
        self.turn.phase == Phase::Reveal || !self.turn.is_known_to(viewer)
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        let parts = |points: &Points| [("guessing", points.guessing), ("drawing", points.drawing)];
        let artists = self.scores.iter().map(|points| Some(points.drawing));
        Results::by_score(self.scores.iter().map(parts)).award("Artist", "Drew best", artists)
    }

    fn digest(&self, scene: &Scene<Self>) -> Digest {
        history::digest(&self.drawn, scene.content)
    }

    fn review_pack(plan: &Plan<Self>) -> Vec<PackNote> {
        words::review(plan.content, plan.players * plan.settings.rounds as usize)
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::think))
    }

    fn typescript() -> Option<String> {
        Some(typescript::of_game::<Self>())
    }
}

impl Doodle {
    fn choose(&mut self, index: u8, cx: &mut Context<Self>) {
        self.offers[0].swap(0, index.into());
        self.drawn.push(self.offers[0][0]);
        let word = &cx.content[self.offers[0][0] as usize];
        cx.use_content(word.id());
        cx.log("turn", json!({ "round": self.round, "seat": self.turn.drawer, "word": word.text }));

        let length = Millis::seconds(cx.settings.seconds);
        let mut places = word.letters();
        cx.rng.shuffle(&mut places);
        places.truncate((places.len() / 2).min(cx.settings.hints as usize));
        let gap = length.0 / (places.len() as u64 + 1);
        self.turn.hints = (1..).map(|nth| cx.now + Millis(nth * gap)).zip(places).collect();
        self.turn.phase = Phase::Drawing;
        self.turn.ends_at = cx.now + length;
    }

    fn guess(
        &mut self,
        seat: Seat,
        mut text: String,
        cx: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        if self.turn.is_known_to(Viewer::Player(seat)) {
            return Err(Rejection::new("KNOWS_THE_WORD", "You know the word, so keep it quiet."));
        }
        tidy_text("guess", &mut text, MAX_GUESS_CHARS)
            .map_err(|flaw| Rejection::invalid(format!("That guess {}.", flaw.message)))?;
        let effort = &mut self.turn.efforts[seat.index()];
        effort.guesses += 1;
        if effort.guesses > MAX_GUESSES {
            return Err(Rejection::new("TOO_MANY_GUESSES", "You have no guesses left this turn."));
        }
        match cx.content[self.offers[0][0] as usize].judge(&text) {
            Verdict::Wrong => self.turn.guesses.push(Guess { seat, text: Some(text) }),
            Verdict::Close => {
                effort.near_miss = Some(text);
                cx.emit(To::seat(seat), Event::NearMiss);
            }
            Verdict::Right => self.score(seat, cx),
        }
        Ok(())
    }

    /// A guess earns from 100 down to 20 as time runs out. The drawer earns the guessers' average.
    fn score(&mut self, seat: Seat, cx: &mut Context<Self>) {
        let Self { turn, scores, .. } = self;
        let left = (turn.ends_at - cx.now).0;
        let points = 20 + (80 * left / Millis::seconds(cx.settings.seconds).0) as i32;
        let share =
            points / cx.players.remaining().filter(|&one| one != turn.drawer).count() as i32;
        scores[seat.index()].guessing += points;
        scores[turn.drawer.index()].drawing += share;
        turn.efforts[seat.index()] =
            Effort { has_guessed: true, gained: points, ..Effort::default() };
        turn.efforts[turn.drawer.index()].gained += share;
        turn.guesses.push(Guess { seat, text: None });
        cx.emit(To::ALL, Event::Guessed { seat });
        cx.log("guessed", json!({ "seat": seat, "points": points }));
        if !turn.awaits_a_guess(cx) {
            turn.reveal(cx);
        }
    }

    fn next_turn(&mut self, cx: &mut Context<Self>) {
        let later = cx.players.remaining().find(|&seat| seat > self.turn.drawer);
        let again = cx.players.remaining().next().filter(|_| self.round < cx.settings.rounds);
        let Some(drawer) = later.or(again) else { return cx.finish() };
        self.round += u32::from(later.is_none());
        self.offers.rotate_left(1);
        self.turn = Turn::new(drawer, cx.now + CHOOSING_TIME, cx.players.count());
    }
}

impl Turn {
    /// Whether the viewer knows the word before it is revealed.
    fn is_known_to(&self, viewer: Viewer) -> bool {
        let has_guessed = viewer.seat().is_some_and(|seat| self.efforts[seat.index()].has_guessed);
        has_guessed || viewer.sees_secrets_of(self.drawer)
    }

    fn awaits_a_guess(&self, cx: &Context<Doodle>) -> bool {
        cx.players.connected().any(|seat| !self.is_known_to(Viewer::Player(seat)))
    }

    fn next_hint(&self) -> Option<Millis> {
        self.hints.get(self.hints_shown).map(|&(at, _)| at)
    }

    /// Runs a short clock for as long as nobody can get anywhere.
    fn mind_delays(&mut self, cx: &Context<Doodle>) {
        let is_attended = cx.players.is_connected(self.drawer) && self.awaits_a_guess(cx);
        let is_stuck =
            self.phase == Phase::Drawing && (self.drawing.pieces().is_empty() || !is_attended);
        self.gives_up_at = is_stuck.then(|| self.gives_up_at.unwrap_or(cx.now + PATIENCE));
    }

    fn reveal(&mut self, cx: &Context<Doodle>) {
        self.phase = Phase::Reveal;
        self.ends_at = cx.now + REVEAL_TIME;
        self.gives_up_at = None;
        self.hints.truncate(self.hints_shown);
    }
}
