//! How many players a party takes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shindig_core::{
    Context, Game, GameInfo, Past, Registry, Rejection, Results, Scene, Seat, Viewer,
};
use shindig_lobby::{Command, Limits, Role};

use crate::evening::{ANA, BO, Evening, services_for};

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

#[test]
fn the_host_fills_a_party_with_bots_that_can_be_told_apart_and_removes_them_all() {
    let games = Registry::new().with::<Crowd<{ Seat::LIMIT }>>();
    let mut evening = Evening::served(2, services_for(games, Limits::default()));
    let add = |count| Command::AddBots { count };
    assert_eq!([add(1), Command::RemoveBots].map(|it| evening.ask(BO, it)), ["NOT_HOST"; 2]);
    evening.order(add(18));
    let members = evening.view().members;
    assert_eq!(members.len(), 20);
    assert_eq!([&members[2].name, &members[19].name], ["Widget", "Gizmo 2"]);

    assert_eq!([add(255), add(1)].map(|it| evening.ask(ANA, it)), ["OK", "ROOM_FULL"]);
    let members = evening.view().members;
    assert_eq!(BTreeSet::from_iter(members.iter().map(|one| &one.name)).len(), 250);
    assert_eq!(BTreeSet::from_iter(members.iter().map(|one| one.character)).len(), 250);

    evening.order(Command::RemoveBots);
    assert_eq!(Vec::from_iter(evening.view().members.iter().map(|one| one.id)), [ANA, BO]);
}

#[test]
fn an_audience_leaves_the_first_sixteen_characters_to_the_players() {
    let mut evening = Evening::of(1);
    for number in 0..20 {
        evening.join_as(&format!("Watcher {number}"), Role::Audience).unwrap();
    }
    evening.order(Command::AddBots { count: 15 });
    let players = evening.view().members.into_iter().filter(|one| one.role == Role::Player);
    assert!(BTreeSet::from_iter(players.map(|one| one.character)).into_iter().eq(0..16));
}
