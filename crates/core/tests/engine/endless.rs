//! A game that never ends, and whose inputs grow when they are written out.

use serde::{Deserialize, Serialize};
use shindig_core::*;

const HEADER: &str = r#"{"game":"endless","seed":7,"players":["Ana"]}"#;

#[derive(Clone, Serialize, Deserialize)]
struct Endless(Ticker);

impl Game for Endless {
    type Settings = ();
    type Content = ();
    type Input = Vec<f32>;
    type View = ();
    type Event = ();
    const INFO: GameInfo =
        GameInfo { max_input_bytes: 13, ..GameInfo::new("endless", "Endless", 1, 1) };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self(Ticker::new(cx.now, 30)))
    }

    fn input(&mut self, _: Seat, _: Vec<f32>, _: &mut Context<Self>) -> Result<(), Rejection> {
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.0.due())
    }

    fn wake(&mut self, _: &mut Context<Self>) {
        self.0.tick();
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score([0])
    }
}

fn verify(lines: &str) -> Result<Box<dyn AnyMatch>, JournalError> {
    Replay::verify(&Registry::new().with::<Endless>(), &format!("{HEADER}\n{lines}"))
}

#[test]
fn an_input_at_the_size_limit_or_on_several_lines_replays() {
    let mut game = Match::<Endless>::new(Setup::new(7, ["Ana"])).unwrap();
    game.input_json(Millis(1), Seat(0), "[1,2,3,4,5,6]").unwrap();
    game.input_json(Millis(1), Seat(0), "[\r\n7\n]\n").unwrap();
    let refusal = game.input_json(Millis(2), Seat(0), "[1,2,3,4,5,67]").unwrap_err();
    assert_eq!(refusal.code, "INPUT_TOO_LARGE");
    game.end(Millis(3), End::Early).unwrap();
    assert_eq!(verify(&game.take_journal()).unwrap().checksum(), game.checksum());
}

#[test]
fn a_replay_ends_a_match_that_would_tick_for_ever() {
    assert_eq!(verify("").unwrap().results().reason.as_deref(), Some("ENDED_EARLY"));
}

#[test]
fn a_line_too_far_ahead_to_tick_to_is_an_error() {
    let error = verify(r#"{"at":99999999999999,"end":"early"}"#).err().unwrap();
    assert_eq!(error.to_string(), "line 2: 99999999999999 ms is more than 1000000 steps away");
}
