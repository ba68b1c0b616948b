//! A small guessing game in which a setting plants one fault. Seat 0 knows a word and a price, and
//! the others guess at them. Its bot never guesses well, so the kit has to.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shindig_core::*;
use shindig_testkit::Kit;

pub const WORDS: [&str; 5] = ["elephant", "mushroom", "sandwich", "umbrella", "dinosaur"];
const TURNS: u32 = 2;
const BEATS_IN_A_TURN: u32 = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct Planted {
    fault: String,
}

impl Settings for Planted {
    fn schema() -> Vec<Setting> {
        let faults = "none event log bigScreen shouted nextMessage nextBeat refusal nearMiss \
            nearMissRefused wrongGuess price showsNearMisses turnsOver";
        let faults: Vec<_> = faults.split_whitespace().map(|fault| (fault, fault)).collect();
        vec![Control::<String>::select("Fault", "none", &faults).named("fault", "What to plant.")]
    }
}

pub fn kit(fault: &str) -> Kit<Riddle> {
    Kit::new().set("fault", fault)
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Input {
    Word(String),
    Price { amount: u32 },
}

#[derive(Serialize, Deserialize)]
pub struct View {
    word: Option<String>,
    log: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Riddle {
    fault: String,
    /// An index, so that only a view spells it out.
    pub word: usize,
    pub price: u32,
    pub solvers: BTreeSet<Seat>,
    beat: u32,
    log: Vec<String>,
    last_right: Option<String>,
}

impl Riddle {
    fn has(&self, fault: &str) -> bool {
        self.fault == fault
    }

    pub fn knows(&self, viewer: Viewer) -> bool {
        let is_solver = viewer.seat().is_some_and(|seat| self.solvers.contains(&seat));
        is_solver || viewer.sees_secrets_of(Seat(0)) || self.beat.is_multiple_of(BEATS_IN_A_TURN)
    }

    pub fn is_turned_over(&self) -> bool {
        self.has("turnsOver") && !self.solvers.is_empty()
    }

    pub fn is_good(&self, input: &Input) -> bool {
        match input {
            Input::Word(text) => text.get(..5) == WORDS[self.word].get(..5),
            Input::Price { amount } => *amount == self.price,
        }
    }

    fn deal(&mut self, rng: &mut Rng) {
        self.word = rng.below(WORDS.len() as u32) as usize;
        self.price = 100 + rng.below(900);
        self.solvers.clear();
        self.log.clear();
        self.last_right = None;
    }

    fn solve(&mut self, seat: Seat, text: String, cx: &mut Context<Self>) {
        self.solvers.insert(seat);
        // The score rightly depends on the word.
        cx.emit(To::ALL, format!("Seat {} scores {}", seat.0, self.word + 1));
        match self.fault.as_str() {
            "event" => cx.emit(To::ALL, text.clone()),
            "bigScreen" => cx.emit(To::AUDIENCE, text.clone()),
            "shouted" => cx.emit(To::ALL, format!("{}!", text.to_uppercase())),
            "log" => self.log.push(text.clone()),
            _ => {}
        }
        self.last_right = Some(text);
    }

    fn miss(&mut self, seat: Seat, text: String, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let word = WORDS[self.word];
        let is_close = self.is_good(&Input::Word(text.clone()));
        match (self.fault.as_str(), &self.last_right) {
            ("refusal", Some(right)) => return Err(Rejection::invalid(format!("{right} won."))),
            ("nextMessage", Some(right)) => cx.emit(To::ALL, format!("Unlike {right}")),
            ("wrongGuess", _) => cx.emit(To::seat(seat), format!("No, {word}")),
            ("nearMissRefused", _) if is_close => {
                return Err(Rejection::invalid(format!("That is close to {word}.")));
            }
            _ => {}
        }
        if is_close {
            let to = if self.has("nearMiss") { To::ALL } else { To::seat(seat) };
            cx.emit(to, format!("{text} is close"));
        }
        if !is_close || self.has("showsNearMisses") {
            self.log.push(text);
        }
        Ok(())
    }
}

impl Game for Riddle {
    type Settings = Planted;
    type Content = ();
    type Input = Input;
    type View = View;
    type Event = String;
    const INFO: GameInfo = GameInfo::new("riddle", "Riddle", 3, 4);

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let mut game = Self {
            fault: cx.settings.fault.clone(),
            word: 0,
            price: 0,
            solvers: BTreeSet::new(),
            beat: 1,
            log: Vec::new(),
            last_right: None,
        };
        game.deal(cx.rng);
        Ok(game)
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        if self.knows(Viewer::Player(seat)) {
            return Err(Rejection::WRONG_PHASE);
        }
        match input {
            Input::Word(text) if text == WORDS[self.word] => self.solve(seat, text, cx),
            Input::Word(text) => self.miss(seat, text, cx)?,
            Input::Price { amount } if amount != self.price => {
                cx.emit(To::ALL, format!("Not {amount}"))
            }
            Input::Price { amount } if self.has("price") => {
                cx.emit(To::ALL, format!("{amount} it is"))
            }
            Input::Price { .. } => cx.emit(To::ALL, "The price is found".into()),
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(Millis(2000 * u64::from(self.beat)))
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        if let Some(right) = self.last_right.clone().filter(|_| self.fault == "nextBeat") {
            cx.emit(To::ALL, right);
        }
        if self.beat == TURNS * BEATS_IN_A_TURN {
            return cx.finish();
        }
        if self.beat.is_multiple_of(BEATS_IN_A_TURN) {
            self.deal(cx.rng);
        }
        self.beat += 1;
    }

    fn view(&self, viewer: Viewer, _: &Scene<Self>) -> View {
        let is_shown = self.knows(viewer) || self.is_turned_over();
        View { word: is_shown.then(|| WORDS[self.word].into()), log: self.log.clone() }
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(scene.players.seats().map(|_| 0))
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Dunce))
    }
}

struct Dunce;

impl Bot<Riddle> for Dunce {
    fn think(&mut self, _: &Sight<Riddle>, rng: &mut Rng) -> Option<Input> {
        let amount = rng.below(100);
        Some(if rng.chance(0.5) { Input::Word("a hat".into()) } else { Input::Price { amount } })
    }
}
