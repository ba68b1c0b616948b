//! A family of small games that differ in their policies. The first seat keeps a password, and
//! everyone scores what they answer, once.

use serde::{Deserialize, Serialize};
use shindig_core::*;

const PLAIN: GameInfo = GameInfo::new("plain", "Plain", 2, 4);

const FRAME: FrameLayout =
    FrameLayout { world: &[Field::new("ticks", 1.0)], seat: &[Field::new("x", 1.0)] };

const FAMILY: [GameInfo; 6] = [
    PLAIN,
    GameInfo {
        join_in_progress_policy: LateJoin::JoinImmediately,
        allows_return: true,
        counts_down: true,
        frame: Some(FRAME),
        ..GameInfo::new("action", "Action", 2, 4)
    },
    GameInfo {
        resumes_after_crash: false,
        allows_stand_ins: false,
        ends_when_too_few: false,
        ..GameInfo::new("strict", "Strict", 3, 3)
    },
    GameInfo { id: "rounds", join_in_progress_policy: LateJoin::JoinNextSubround, ..PLAIN },
    GameInfo { id: "fifth", party_scale: 200, allows_stand_ins: false, ..PLAIN },
    GameInfo { id: "batched", frame: Some(FRAME), frame_interval: Millis(100), ..PLAIN },
];

pub fn registry() -> Registry {
    let first = Registry::new().with::<Keeper<0>>().with::<Keeper<1>>().with::<Keeper<2>>();
    first.with::<Keeper<3>>().with::<Keeper<4>>().with::<Keeper<5>>()
}

settings! {
    pub struct Options {
        /// How long a match lasts.
        seconds: u32 = integer("Length", 300, 10..=600, 10),
        /// Where the game panics, or whether it gives its password away.
        fault: String = select("Fault", "none", &[
            ("none", "None"), ("start", "Start"), ("wake", "Wake"), ("view", "View"),
            ("presence", "Presence"), ("results", "Results"), ("leak", "Leak"),
        ]),
    }
}

#[derive(Serialize, Deserialize)]
pub struct Topic {
    id: String,
}

impl Content for Topic {
    type Index = ();
    const MIN_ENTRIES: usize = 1;
    const BUILT_IN: Option<&'static str> = Some(r#"[{"id":"a"},{"id":"b"},{"id":"c"}]"#);

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        Ok(())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Answer(i32),
    /// A note to oneself.
    Jot(String),
    Steer(f32),
    Panic,
}

#[derive(Serialize, Deserialize)]
pub struct View {
    topic: String,
    password: Option<String>,
    notes: Vec<String>,
    answered: usize,
    connected: Vec<Seat>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Hand {
    answer: Option<i32>,
    notes: Vec<String>,
    x: f32,
    dx: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Keeper<const KIND: usize> {
    topic: String,
    password: String,
    hands: Vec<Hand>,
    ticker: Ticker,
    ends_at: Millis,
}

impl<const KIND: usize> Game for Keeper<KIND> {
    type Settings = Options;
    type Content = Topic;
    type Input = Input;
    type View = View;
    type Event = String;
    const INFO: GameInfo = FAMILY[KIND];

    fn start(past: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        assert_ne!(cx.settings.fault, "start");
        // Nothing but the password depends on the seed.
        let freshest = cx.content.freshest_first(&past.recent, &mut Rng::new(0))[0];
        let topic = cx.content[freshest as usize].id.clone();
        let password = format!("password {}", cx.rng.below(u32::MAX));
        cx.use_content(&topic);
        cx.emit(To::ALL, "begun".into());
        cx.emit(To::seat(Seat(0)) | To::SPECTATOR, password.clone());
        let hands = vec![Hand::default(); cx.players.count()];
        let ends_at = Millis::seconds(cx.settings.seconds);
        Ok(Self { topic, password, hands, ticker: Ticker::new(cx.now, 30), ends_at })
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let hand = &mut self.hands[seat.index()];
        match input {
            Input::Answer(points) if hand.answer.replace(points).is_none() => {}
            Input::Answer(_) => return Err(Rejection::fixed("ANSWERED", "You have answered.")),
            Input::Jot(note) => {
                cx.emit(To::seat(seat), note.clone());
                hand.notes.push(note);
            }
            Input::Steer(dx) if dx.is_finite() => hand.dx = dx,
            Input::Steer(_) => return Err(Rejection::invalid("A heading is finite.")),
            Input::Panic => panic!("as asked"),
        }
        if self.hands.iter().all(|hand| hand.answer.is_some()) {
            cx.finish();
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(if Self::INFO.frame.is_some() { self.ticker.due() } else { self.ends_at })
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        assert_ne!(cx.settings.fault, "wake");
        if cx.now >= self.ends_at {
            return cx.finish();
        }
        self.ticker.tick();
        self.hands.iter_mut().for_each(|hand| hand.x += hand.dx);
        cx.keep_views();
        cx.send_frame();
    }

    fn presence(&mut self, _: Seat, _: Presence, cx: &mut Context<Self>) {
        assert_ne!(cx.settings.fault, "presence");
        self.hands.resize(cx.players.count(), Hand::default());
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        assert_ne!(scene.settings.fault, "view");
        let knows = viewer.sees_secrets_of(Seat(0)) || scene.settings.fault == "leak";
        let hand = viewer.seat().map(|seat| &self.hands[seat.index()]);
        View {
            topic: self.topic.clone(),
            password: knows.then(|| self.password.clone()),
            notes: hand.map(|hand| hand.notes.clone()).unwrap_or_default(),
            answered: self.hands.iter().filter(|hand| hand.answer.is_some()).count(),
            connected: scene.players.connected().collect(),
        }
    }

    fn frame(&self, frame: &mut Frame) {
        frame.push_world([self.ticker.done() as f32]);
        self.hands.iter().for_each(|hand| frame.push_seat([hand.x]));
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        assert_ne!(scene.settings.fault, "results");
        Results::by_score(self.hands.iter().map(|hand| hand.answer.unwrap_or(0)))
    }

    fn is_heading(input: &Input) -> bool {
        matches!(input, Input::Steer(_))
    }

    fn may_chat(&self, viewer: Viewer) -> bool {
        Self::INFO.id != "strict" || viewer.seat().is_some()
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        (Self::INFO.id != "strict").then(|| Box::new(Modest) as _)
    }
}

/// Answers 1.
struct Modest;

impl<const KIND: usize> Bot<Keeper<KIND>> for Modest {
    fn think(&mut self, _: &Sight<Keeper<KIND>>, _: &mut Rng) -> Option<Input> {
        Some(Input::Answer(1))
    }
}
