//! A game for ten seconds of putting coins in jars, which uses every effect that a game can have.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::*;

pub const LENGTH: Millis = Millis::seconds(10);

settings! {
    pub struct JarSettings {
        /// The most coins in one go.
        handful: u32 = integer("Handful", 10, 1..=20, 1),
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    pub weight: u8,
}

impl Content for Label {
    type Index = usize;
    const MIN_ENTRIES: usize = 2;
    const BUILT_IN: Option<&'static str> =
        Some(r#"[{"id":"jam","weight":1},{"id":"tea","weight":2}]"#);

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        self.id = self.id.trim().into();
        if self.weight == 0 { Err(Flaw::new("weight", "must be above 0")) } else { Ok(()) }
    }

    fn index(entries: &[Self]) -> usize {
        entries.iter().map(|label| usize::from(label.weight)).sum()
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "UPPERCASE")]
pub enum Input {
    Add { coins: u32 },
    Shut,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub label: String,
    pub mine: Option<i32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Jar {
    label: u32,
    pub coins: Vec<i32>,
    pub ticker: Ticker,
}

pub fn start() -> Match<Jar> {
    Match::new(setup()).unwrap()
}

pub fn setup() -> Setup {
    Setup::new(7, ["Ana", "Bo"])
}

pub fn registry() -> Registry {
    Registry::new().with::<Jar>()
}

impl Game for Jar {
    type Settings = JarSettings;
    type Content = Label;
    type Input = Input;
    type View = View;
    type Event = u32;
    const INFO: GameInfo = GameInfo {
        rules_version: 3,
        max_input_bytes: 64,
        join_in_progress_policy: LateJoin::JoinImmediately,
        frame: Some(FrameLayout { world: &[Field::new("ticks", 1.0)], seat: &[] }),
        ..GameInfo::new("jar", "Jar", 2, 3)
    };

    fn start(past: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let label = cx.content.freshest_first(&past.recent, cx.rng)[0];
        cx.log_initial_state(json!({ "round": past.party_round }));
        Ok(Self { label, coins: vec![0; cx.players.count()], ticker: Ticker::new(cx.now, 30) })
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let Input::Add { coins } = input else {
            cx.finish();
            return Ok(());
        };
        self.coins[seat.index()] += coins.min(99) as i32;
        cx.emit(To::seat(seat), coins);
        cx.log("add", json!(coins));
        cx.send_frame();
        if coins <= cx.settings.handful {
            return Ok(());
        }
        // As much as possible for the engine to undo.
        cx.rng.unit();
        cx.use_content("jam");
        cx.log_initial_state(json!("spoilt"));
        cx.finish();
        Err(Rejection::new("TOO_MANY", "That is more than a handful."))
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ticker.due())
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        self.ticker.tick();
        cx.send_frame();
        if cx.now >= LENGTH {
            cx.finish();
        }
    }

    fn presence(&mut self, _: Seat, _: Presence, cx: &mut Context<Self>) {
        self.coins.resize(cx.players.count(), 0);
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        let label = scene.content[self.label as usize].id.clone();
        View { label, mine: viewer.seat().map(|seat| self.coins[seat.index()]) }
    }

    fn frame(&self, frame: &mut Frame) {
        frame.push_world([self.ticker.done() as f32]);
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(self.coins.clone())
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Saver))
    }
}

/// Adds a coin or two at every chance, up to 1,000.
struct Saver;

impl Bot<Jar> for Saver {
    fn think(&mut self, sight: &Sight<Jar>, rng: &mut Rng) -> Option<Input> {
        (sight.view.mine? < 1000).then(|| Input::Add { coins: 1 + rng.below(2) })
    }
}
