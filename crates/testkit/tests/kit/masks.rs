//! A small game in which a setting plants one fault. Everyone wears a word that only the others
//! can see, guesses at it, makes a sealed bid and walks about.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::*;
use shindig_testkit::Kit;

pub const WORDS: [&str; 4] = ["ox", "cat", "wolf", "zebra"];

thread_local!(static MATCHES_STARTED: Cell<u32> = const { Cell::new(0) });

#[derive(Clone, Serialize, Deserialize)]
pub struct Planted {
    fault: String,
}

impl Settings for Planted {
    fn schema() -> Vec<Setting> {
        let faults = "none view event deal redeal errorText length frame sending timing chat bidInView \
            bidInEvent verdictHint reconnect ambient countsViews unsaved unsavable dirtyHeading \
            badCode infinity indexByInput panicOnLeave panicOnJoin panicOnStop staleView \
            unreadableView unreadableEvent unranked noFact waitsForEver stuckDeadline noStart";
        let faults: Vec<_> = faults.split_whitespace().map(|fault| (fault, fault)).collect();
        vec![Control::<String>::select("Fault", "none", &faults).named("fault", "What to plant.")]
    }
}

pub fn kit(fault: &str) -> Kit<Masks> {
    Kit::new().set("fault", fault)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Deal,
    Play,
    Reveal,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Input {
    Guess { word: String },
    Bid { amount: u8 },
    Walk { dx: f32 },
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Event {
    Guessed { right: bool, warmth: f32 },
    Bid { amount: Option<u8> },
    Dealt { seat: Seat, word: String },
    Nudge(String),
}

#[derive(Serialize, Deserialize)]
pub struct View {
    phase: Phase,
    words: Vec<Option<String>>,
    bids: Vec<Option<u8>>,
    pot: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Wearer {
    pub word: String,
    pub bid: u8,
    solved: bool,
    x: f32,
    dx: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Masks {
    fault: String,
    pub phase: Phase,
    pub wearers: Vec<Wearer>,
    ticker: Ticker,
    bonus: Cell<u32>,
    #[serde(skip)]
    unsaved: u32,
    pot: f32,
}

impl Masks {
    fn has(&self, fault: &str) -> bool {
        self.fault == fault
    }

    fn deal(&mut self, cx: &mut Context<Self>) {
        let word = String::from(*cx.rng.pick(&WORDS).unwrap());
        let seat = Seat(self.wearers.len() as u8);
        let is_slip = self.has(if cx.now == Millis::ZERO { "deal" } else { "redeal" });
        let to = if is_slip { To::seat(seat) } else { To::hidden_from(seat) };
        cx.emit(to, Event::Dealt { seat, word: word.clone() });
        self.wearers.push(Wearer { word, ..Wearer::default() });
    }

    fn guess(&mut self, seat: Seat, word: &str, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let hints = self.has("verdictHint");
        let tells = self.has("errorText");
        let wearer = &mut self.wearers[seat.index()];
        if !WORDS.contains(&word) {
            let tip = if tells { wearer.word.len() } else { 0 };
            return Err(Rejection::invalid(format!("No such word; try {tip} letters.")));
        }
        let right = word == wearer.word;
        let warmth = if hints { wearer.word.len() as f32 } else { 0.0 };
        wearer.solved |= right;
        let warmth = if self.has("unreadableEvent") { f32::NAN } else { warmth };
        cx.emit(To::ALL, Event::Guessed { right, warmth });
        Ok(())
    }

    fn walk(&mut self, seat: Seat, dx: f32, cx: &mut Context<Self>) -> Result<(), Rejection> {
        if self.has("dirtyHeading") {
            self.wearers[seat.index()].dx = dx.clamp(-1.0, 1.0);
        }
        if !dx.is_finite() && !self.has("infinity") {
            return Err(Rejection::invalid("dx must be finite."));
        }
        self.wearers[seat.index()].dx = dx.clamp(-1.0, 1.0);
        cx.keep_views();
        Ok(())
    }

    fn nudge(&self, cx: &mut Context<Self>) {
        for (seat, Wearer { word, .. }) in cx.players.seats().zip(&self.wearers) {
            if self.has("event") {
                cx.emit(To::seat(seat), Event::Nudge(word.clone()));
            } else if self.has("sending") && word == "cat" {
                cx.emit(To::seat(seat), Event::Nudge(String::new()));
            } else {
                cx.emit(To::hidden_from(seat), Event::Nudge(word.clone()));
            }
        }
    }
}

impl Game for Masks {
    type Settings = Planted;
    type Content = ();
    type Input = Input;
    type View = View;
    type Event = Event;
    const INFO: GameInfo = GameInfo {
        join_in_progress_policy: LateJoin::JoinImmediately,
        frame: Some(FrameLayout { world: &[], seat: &[Field::new("x", 1.0)] }),
        history_filters: &[Filter { key: "solved", label: "Solved", kind: FilterKind::Boolean }],
        ..GameInfo::new("masks", "Masks", 2, 4)
    };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let mut game = Self {
            fault: cx.settings.fault.clone(),
            phase: Phase::Deal,
            wearers: Vec::new(),
            ticker: Ticker::new(Millis::ZERO, 10),
            bonus: Cell::new(0),
            unsaved: 0,
            pot: 0.0,
        };
        if game.has("noStart") && cx.players.count() == 3 {
            return Err(Rejection::new("ODD", "Three is a crowd."));
        }
        if game.has("ambient") {
            game.bonus.set(MATCHES_STARTED.replace(MATCHES_STARTED.get() + 1));
        }
        if game.has("unsavable") {
            game.pot = f32::INFINITY;
        }
        cx.players.seats().for_each(|_| game.deal(cx));
        Ok(game)
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let is_early = self.phase != Phase::Play;
        match input {
            _ if is_early && self.has("badCode") => Err(Rejection::new("not now", "Wait.")),
            _ if is_early => Err(Rejection::WRONG_PHASE),
            Input::Guess { word } => self.guess(seat, &word, cx),
            Input::Walk { dx } => self.walk(seat, dx, cx),
            Input::Bid { amount } => {
                if self.has("indexByInput") {
                    self.pot += [0.0; 100][usize::from(amount)];
                }
                if self.has("staleView") {
                    cx.keep_views();
                }
                self.wearers[seat.index()].bid = amount;
                cx.emit(To::ALL, Event::Bid { amount: self.has("bidInEvent").then_some(amount) });
                Ok(())
            }
        }
    }

    fn deadline(&self) -> Option<Millis> {
        let waits = self.has("waitsForEver") && self.phase == Phase::Play;
        let lag = if self.has("timing") { self.wearers[0].word.len() as u64 } else { 0 };
        (!waits).then(|| self.ticker.due() + Millis(lag))
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        if self.has("stuckDeadline") {
            return;
        }
        self.unsaved += u32::from(self.has("unsaved"));
        self.wearers.iter_mut().for_each(|wearer| wearer.x += wearer.dx);
        cx.send_frame();
        match self.ticker.tick() {
            10 => self.phase = Phase::Play,
            20 if self.has("redeal") => {
                self.wearers.clear();
                cx.players.seats().for_each(|_| self.deal(cx));
            }
            30 => self.nudge(cx),
            70 => self.phase = Phase::Reveal,
            80 => {
                self.bonus.set(self.bonus.get() + self.unsaved);
                cx.finish();
            }
            _ => cx.keep_views(),
        }
    }

    fn presence(&mut self, _: Seat, change: Presence, cx: &mut Context<Self>) {
        assert!(!(change == Presence::Leave && self.has("panicOnLeave")), "nobody leaves");
        if change == Presence::Join && !self.has("panicOnJoin") {
            self.deal(cx);
        }
        if change == Presence::Reconnect && self.has("reconnect") {
            cx.emit(To::ALL, Event::Nudge(self.wearers[0].word.clone()));
        }
    }

    fn stop(&mut self, _: &mut Context<Self>) {
        assert!(!(self.phase == Phase::Reveal && self.has("panicOnStop")), "nothing to stop");
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        if self.has("countsViews") {
            self.bonus.set(self.bonus.get() | u32::from(viewer == Viewer::Audience));
        }
        let is_open = self.phase == Phase::Reveal;
        let wearers = scene.players.seats().map(|seat| (seat, &self.wearers[seat.index()]));
        let word = |(seat, Wearer { word, .. }): (Seat, &Wearer)| match () {
            () if is_open || To::hidden_from(seat).contains(viewer) => Some(word.clone()),
            () if self.has("view") && self.phase == Phase::Play => Some(word.clone()),
            () => self.has("length").then(|| "?".repeat(word.len())),
        };
        let bid = |(seat, wearer): (Seat, &Wearer)| {
            let slips = self.has("bidInView") && viewer == Viewer::Audience;
            (is_open || slips || viewer.sees_secrets_of(seat)).then_some(wearer.bid)
        };
        View {
            phase: self.phase,
            words: wearers.clone().map(word).collect(),
            bids: wearers.map(bid).collect(),
            pot: if self.has("unreadableView") { f32::NAN } else { 0.0 },
        }
    }

    fn frame(&self, frame: &mut Frame) {
        for Wearer { x, word, .. } in &self.wearers {
            frame.push_seat([x + if self.has("frame") { word.len() as f32 } else { 0.0 }]);
        }
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        let wearers = self.wearers.iter().skip(self.has("unranked").into());
        Results::by_score(wearers.map(|wearer| i32::from(wearer.bid)))
    }

    fn digest(&self, _: &Scene<Self>) -> Digest {
        let key = if self.has("noFact") { "solve" } else { "solved" };
        let facts = self.wearers.iter().map(|wearer| json!({ key: wearer.solved })).collect();
        Digest { facts, ..Digest::default() }
    }

    fn is_heading(input: &Input) -> bool {
        matches!(input, Input::Walk { .. })
    }

    fn may_chat(&self, viewer: Viewer) -> bool {
        let word = viewer.seat().map(|seat| &self.wearers[seat.index()].word);
        !self.has("chat") || word.is_some_and(|word| word == "cat")
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Wanderer))
    }
}

struct Wanderer;

impl Bot<Masks> for Wanderer {
    fn think(&mut self, _: &Sight<Masks>, rng: &mut Rng) -> Option<Input> {
        match rng.below(40) {
            0 => Some(Input::Guess { word: (*rng.pick(&WORDS)?).into() }),
            1 | 2 => Some(Input::Bid { amount: rng.below(100) as u8 }),
            3..10 => Some(Input::Walk { dx: rng.unit() - 0.5 }),
            _ => None,
        }
    }
}
