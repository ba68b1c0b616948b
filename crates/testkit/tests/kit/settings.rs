//! A game without a bot, whose settings schema each test chooses.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shindig_core::*;
use shindig_testkit::{Check, Kit};

thread_local! {
    static SCHEMA: RefCell<Vec<Setting>> = RefCell::new(vec![rounds(3, 1, 9, 2)]);
    static ROUNDS_PLAYED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static MOTTO_LENGTHS: RefCell<BTreeSet<usize>> = const { RefCell::new(BTreeSet::new()) };
}

fn rounds(default: u32, min: u32, max: u32, step: u32) -> Setting {
    Control::integer("Rounds", default, min..=max, step).named("rounds", "How many.")
}

#[derive(Clone, Serialize, Deserialize)]
struct Chosen {
    rounds: u32,
    #[serde(default)]
    motto: String,
}

impl Settings for Chosen {
    fn schema() -> Vec<Setting> {
        SCHEMA.with_borrow(Vec::clone)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Clicker(Vec<i32>);

impl Game for Clicker {
    type Settings = Chosen;
    type Content = ();
    type Input = bool;
    type View = Vec<i32>;
    type Event = ();
    const INFO: GameInfo = GameInfo::new("clicker", "Clicker", 1, 2);

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        ROUNDS_PLAYED.with_borrow_mut(|played| played.push(cx.settings.rounds));
        MOTTO_LENGTHS.with_borrow_mut(|seen| seen.insert(cx.settings.motto.chars().count()));
        Ok(Self(vec![0; cx.players.count()]))
    }

    fn input(&mut self, seat: Seat, up: bool, _: &mut Context<Self>) -> Result<(), Rejection> {
        self.0[seat.index()] += i32::from(up);
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(Millis::seconds(5))
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        cx.finish();
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Vec<i32> {
        self.0.clone()
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(self.0.clone())
    }
}

#[track_caller]
fn fails(schema: &[Setting], says: &str) {
    SCHEMA.set(schema.into());
    let failure = Kit::<Clicker>::new().inputs([true]).try_check().unwrap_err();
    assert_eq!(failure.check, Check::Settings, "{failure}");
    assert!(failure.message.contains(says), "{failure}");
}

#[test]
fn a_game_without_a_bot_is_played_with_sample_inputs_and_every_setting() {
    Kit::<Clicker>::new().inputs([true, false]).seeds(0..10).check();
    let mut played = ROUNDS_PLAYED.take();
    played.sort();
    played.dedup();
    assert_eq!(played, [1, 3, 5, 7, 9]);
}

#[test]
#[should_panic(expected = "no input was ever accepted")]
fn a_game_that_nobody_plays_does_not_pass() {
    shindig_testkit::check::<Clicker>();
}

#[test]
fn a_default_off_the_step_is_caught() {
    fails(&[rounds(4, 1, 9, 2)], "offers 4, which the game reads as 5");
}

#[test]
fn a_maximum_that_no_step_reaches_is_caught() {
    fails(&[rounds(3, 1, 10, 2)], "offers 10, which the game reads as 9");
}

#[test]
fn a_step_of_zero_is_caught() {
    fails(&[rounds(3, 1, 9, 0)], "a step above 0");
}

#[test]
fn a_key_declared_twice_is_caught() {
    fails(&[rounds(3, 1, 9, 2), rounds(3, 1, 9, 2)], "twice");
}

#[test]
fn a_setting_without_help_is_caught() {
    fails(&[Setting { help: "", ..rounds(3, 1, 9, 2) }], "help");
}

#[test]
fn an_option_that_the_struct_cannot_hold_is_caught() {
    let select = Control::<String>::select("Rounds", "few", &[("few", "Few")]);
    fails(&[select.named("rounds", "How many.")], "invalid type");
}

#[test]
fn a_text_that_no_message_could_carry_is_caught() {
    let motto = Control::text("Motto", "", 2001).named("motto", "What to shout.");
    fails(&[rounds(3, 1, 9, 2), motto], "from 1 to 2000");
}

#[test]
fn a_text_is_tried_empty_as_it_comes_and_at_its_longest() {
    SCHEMA.set(vec![rounds(3, 1, 9, 2), Control::text("Motto", "Go", 30).named("motto", "Ours.")]);
    Kit::<Clicker>::new().inputs([true]).seeds(0..10).check();
    assert_eq!(MOTTO_LENGTHS.take(), [0, 2, 30].into());
}
