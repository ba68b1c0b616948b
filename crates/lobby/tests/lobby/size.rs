//! How many players a party takes.

use serde::{Deserialize, Serialize};
use shindig_core::{
    Context, Game, GameInfo, Past, Registry, Rejection, Results, Scene, Seat, Viewer,
};
use shindig_lobby::{Limits, Role};

use crate::evening::{Evening, services_for};

#[derive(Clone, Serialize, Deserialize)]
struct Crowd<const MOST: u8>;

impl<const MOST: u8> Game for Crowd<MOST> {
    type Settings = ();
    type Content = ();
    type Input = ();
    type View = ();
    type Event = ();
    const INFO: GameInfo = GameInfo::new("crowd", "Crowd", 1, MOST);

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self)
    }

    fn input(&mut self, _: Seat, (): (), _: &mut Context<Self>) -> Result<(), Rejection> {
        Ok(())
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(vec![0; scene.players.count()])
    }
}

/// Of `count` people who come to play, how many are players, and how many are dealt in.
fn places<const MOST: u8>(count: usize, limits: Limits) -> (usize, usize) {
    let games = Registry::new().with::<Crowd<MOST>>();
    let mut evening = Evening::served(0, services_for(games, limits));
    for number in 0..count {
        evening.join(&format!("Guest {number}")).unwrap();
    }
    evening.play("crowd");
    let players = evening.view().members.into_iter().filter(|one| one.role == Role::Player);
    (players.count(), evening.seated().len())
}

#[test]
fn a_party_grows_to_its_largest_game_unless_its_size_is_given() {
    assert_eq!(places::<4>(20, Limits::default()), (16, 4));
    assert_eq!(places::<{ Seat::LIMIT }>(252, Limits::default()), (250, 250));
    let sixteen = Limits { players: 16, ..Limits::default() };
    assert_eq!(places::<{ Seat::LIMIT }>(20, sixteen), (16, 16));
}
