//! A game that spoils its state on request.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shindig_core::*;

/// Each way to spoil it, and the field that is then at fault.
pub const FLAWS: [(&str, &str); 6] = [
    ("tuple", "`state.board` cannot be written"),
    ("nan", "`state.balls[1].speed` cannot be read back"),
    ("infinity", "`state.balls[1].speed` cannot be read back"),
    ("hidden", "`state.best` reads back as something else"),
    ("nested", "`state.vote` reads back as something else"),
    ("lossy", "`state.streak` reads back as something else"),
];

thread_local! {
    /// How often this thread has written a state as JSON, and how often it has read one.
    pub static TRIPS: Cell<(u32, u32)> = const { Cell::new((0, 0)) };
}

#[derive(Clone, Default)]
struct Meter;

impl Serialize for Meter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TRIPS.with(|trips| {
            trips.update(|(written, read)| {
                (written + u32::from(serializer.is_human_readable()), read)
            })
        });
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for Meter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TRIPS.with(|trips| trips.update(|(written, read)| (written, read + 1)));
        <()>::deserialize(deserializer).map(|()| Self)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Ball {
    speed: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// Spoils it now.
    Spoil(String),
    /// Spoils it at the next tick.
    Later(String),
    /// Spoils it and ends the match.
    Last(String),
    Steer,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fragile {
    meter: Meter,
    board: BTreeMap<(u8, u8), u8>,
    balls: [Ball; 2],
    best: Option<f32>,
    vote: Option<Option<u8>>,
    #[serde(skip_deserializing)]
    streak: u8,
    pending: String,
    ticked_at: Millis,
}

impl Fragile {
    fn spoil(&mut self, flaw: &str) {
        match flaw {
            "tuple" => _ = self.board.insert((1, 2), 3),
            "nan" => self.balls[1].speed = f32::NAN,
            "infinity" => self.balls[1].speed = f32::INFINITY,
            "hidden" => self.best = Some(f32::NAN),
            "nested" => self.vote = Some(None),
            "lossy" => self.streak = 1,
            _ => self.best = Some(0.1),
        }
    }
}

impl Game for Fragile {
    type Settings = ();
    type Content = ();
    type Input = Input;
    type View = ();
    type Event = ();
    const INFO: GameInfo = GameInfo::new("fragile", "Fragile", 2, 2);

    /// It is spoilt from the start if the first player is named for a flaw.
    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let mut game = Self::default();
        game.spoil(cx.players.name(Seat(0)));
        Ok(game)
    }

    fn input(&mut self, _: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        match input {
            Input::Spoil(flaw) => self.spoil(&flaw),
            Input::Later(flaw) => self.pending = flaw,
            Input::Last(flaw) => {
                self.spoil(&flaw);
                cx.finish();
            }
            Input::Steer => {}
        }
        Ok(())
    }

    fn is_heading(input: &Input) -> bool {
        matches!(input, Input::Steer)
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ticked_at + Millis(500))
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        self.ticked_at = cx.now;
        self.spoil(&self.pending.clone());
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score([1, 0])
    }
}
