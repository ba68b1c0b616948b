//! Whatever differs between two runs is named.

#![allow(clippy::disallowed_types, reason = "they are the faults")]

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use shindig_core::*;
use shindig_testkit::Kit;

trait Part: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static> Part for T {}

/// A game that keeps an `S`, shows its players a `V` and sends an `E`, each made by `default`.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Holder<S, V, E> {
    rounds: Vec<Round<S>>,
    #[serde(skip)]
    unused: std::marker::PhantomData<(V, E)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Round<T> {
    votes: T,
}

impl<S: Part, V: Part, E: Part> Game for Holder<S, V, E> {
    type Settings = ();
    type Content = ();
    type Input = ();
    type View = Option<Round<V>>;
    type Event = Round<E>;
    const INFO: GameInfo = GameInfo::new("holder", "Holder", 2, 2);

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self::default())
    }

    fn input(&mut self, _: Seat, (): (), cx: &mut Context<Self>) -> Result<(), Rejection> {
        self.rounds.push(Round::default());
        cx.emit(To::ALL, Round::default());
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(Millis::seconds(5))
    }

    fn view(&self, viewer: Viewer, _: &Scene<Self>) -> Self::View {
        viewer.seat().map(|_| Round::default())
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score([0, 0])
    }
}

/// Another number each time that one is made.
#[derive(Clone, Serialize, Deserialize)]
struct Ambient(u32);

impl Default for Ambient {
    fn default() -> Self {
        thread_local!(static MADE: Cell<u32> = const { Cell::new(0) });
        Self(MADE.replace(MADE.get() + 1))
    }
}

#[track_caller]
fn fails<S: Part, V: Part, E: Part>(says: &str) {
    let failure = Kit::<Holder<S, V, E>>::new().inputs([()]).try_check().unwrap_err();
    assert!(failure.message.contains(says), "{}", failure.message);
}

#[test]
fn a_hash_map_in_the_state_is_named_even_while_it_is_empty() {
    fails::<HashMap<u8, u8>, (), ()>(
        "`state.rounds[..].votes` is a HashMap, whose order changes from run to run; use a BTreeMap",
    );
}

#[test]
fn a_hash_set_in_a_players_view_is_named() {
    fails::<BTreeMap<u8, u8>, HashSet<u8>, ()>("Player(Seat(0)), `$.votes` is a HashSet");
}

#[test]
fn a_hash_map_in_an_event_is_named() {
    fails::<(), (), HashMap<u8, u8>>("in an event, `$.votes` is a HashMap");
}

#[test]
fn the_first_field_in_which_two_runs_differ_is_named() {
    fails::<Ambient, (), ()>("ms, at $.state.game.rounds[0].votes: ");
}

#[test]
fn a_field_in_which_two_views_of_one_state_differ_is_named() {
    fails::<(), Ambient, ()>("for Player(Seat(0)) differ at $.votes: ");
}
