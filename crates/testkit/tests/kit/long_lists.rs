//! A drawing in a long list, which the kit must compare without writing it out each time.

use std::cell::Cell;

use serde::{Deserialize, Serialize, Serializer};
use shindig_core::*;
use shindig_testkit::{Kit, Secret};

thread_local!(static WRITTEN: Cell<u64> = const { Cell::new(0) });

#[derive(Clone, Deserialize)]
struct Stroke([[u16; 2]; 5]);

impl Serialize for Stroke {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        WRITTEN.set(WRITTEN.get() + 1);
        self.0.serialize(to)
    }
}

/// A match lasts long enough for its players to draw about this many strokes.
#[derive(Clone, Serialize, Deserialize)]
struct Wall<const STROKES: u64> {
    drawing: LongList<Stroke>,
    ends_at: Millis,
    word: String,
}

impl<const STROKES: u64> Game for Wall<STROKES> {
    type Settings = ();
    type Content = ();
    type Input = Stroke;
    type View = LongList<Stroke>;
    type Event = ();
    const INFO: GameInfo = GameInfo::new("wall", "Wall", 2, 2);

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let ends_at = Millis(STROKES * 1100 / cx.players.count() as u64);
        Ok(Self { drawing: LongList::new(), ends_at, word: "cat".into() })
    }

    fn input(&mut self, _: Seat, stroke: Stroke, _: &mut Context<Self>) -> Result<(), Rejection> {
        // With this word, one stroke is different until the next comes.
        if self.word == "ox" && self.drawing.len() == 21 {
            self.drawing.pop();
            self.drawing.push(stroke.clone());
        }
        let is_marked = self.word == "ox" && self.drawing.len() == 20;
        self.drawing.push(if is_marked { Stroke([[0, 0]; 5]) } else { stroke });
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ends_at)
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Self::View {
        self.drawing.clone()
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(scene.players.seats().map(|_| 0))
    }
}

fn kit<const STROKES: u64>() -> Kit<Wall<STROKES>> {
    Kit::new().inputs([Stroke([[500, 375]; 5])])
}

fn word_changed_to<const STROKES: u64>(word: &'static str) -> Secret<Wall<STROKES>> {
    Secret::<Wall<STROKES>>::new().change_state(|game, _, _| game.game_mut().word = word.into())
}

fn strokes_written<const STROKES: u64>() -> u64 {
    WRITTEN.set(0);
    kit::<STROKES>().check();
    kit::<STROKES>().check_secret(&word_changed_to("dog"));
    WRITTEN.get()
}

#[test]
fn a_long_list_is_not_written_out_at_every_input() {
    let small = strokes_written::<100>();
    let large = strokes_written::<400>();
    assert!(large < 5 * small, "{small} against {large}");
}

#[test]
fn a_passing_difference_in_one_item_is_caught() {
    let failure = kit::<100>().try_check_secret(&word_changed_to("ox")).unwrap_err();
    assert!(failure.message.contains("at $.view[20][0][0]: 500 against 0"), "{}", failure.message);
}
