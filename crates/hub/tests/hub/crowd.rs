//! The largest party and the largest match.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::*;

use crate::world::*;

const SEATS: usize = Seat::LIMIT as usize;

/// Each player whispers to another, who scores a point.
#[derive(Clone, Serialize, Deserialize)]
pub struct Whispers(Vec<i32>);

impl Game for Whispers {
    type Settings = ();
    type Content = ();
    type Input = Seat;
    type View = Option<i32>;
    type Event = Seat;
    const INFO: GameInfo = GameInfo::new("whispers", "Whispers", 2, Seat::LIMIT);

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self(vec![0; cx.players.count()]))
    }

    fn input(&mut self, from: Seat, to: Seat, cx: &mut Context<Self>) -> Result<(), Rejection> {
        self.0[to.index()] += 1;
        cx.emit(To::seat(to), from);
        Ok(())
    }

    fn view(&self, viewer: Viewer, _: &Scene<Self>) -> Option<i32> {
        viewer.seat().map(|seat| self.0[seat.index()])
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(self.0.clone())
    }
}

#[test]
fn two_hundred_and_fifty_people_play_a_match_that_survives_a_crash() {
    let mut world = World::offering::<Whispers>();
    let names = Vec::from_iter((0..SEATS).map(|number| format!("Guest {number}")));
    let phones = world.join_together(&names);
    let screen = world.hello("TV", json!({ "join": { "role": "screen" } }));
    world.play(phones[0], "whispers", json!({}));
    assert!(phones.iter().all(|&phone| world[phone].you["seat"] == phone));

    world.input(phones[64], json!(249));
    world.input(phones[249], json!(128));
    let told = (0..=screen).map(|phone| (phone, world[phone].all("events")));
    let told = Vec::from_iter(told.filter(|(_, events)| !events.is_empty()));
    assert_eq!(told, [(128, vec![json!([249])]), (249, vec![json!([64])])]);

    world.crash();
    let phones = world.join_together(&[&names[0], &names[249], &names[248]].map(String::clone));
    assert_eq!(Vec::from_iter(phones.iter().map(|&phone| &world[phone].view)), [0, 1, 0]);
    world.command(phones[0], json!({ "type": "endMatch" }));
    let rankings = world.finished[0].results().rankings;
    assert_eq!(rankings.len(), SEATS);
    assert_eq!([rankings[0].seat, rankings[1].seat], [Seat(128), Seat(249)]);
}

#[test]
fn someone_who_leaves_a_crowd_costs_the_others_a_few_bytes() {
    let mut world = World::offering::<Whispers>();
    let [ana, bo] = ["Ana", "Bo"].map(|name| world.join(name));
    world.command(ana, json!({ "type": "addBots", "count": 248 }));
    world.command(bo, json!({ "type": "leave" }));
    let patch = world[ana].all("room").pop().unwrap();
    assert!(patch.to_string().len() < 200, "{patch}");
    let screen = world.hello("TV", json!({ "join": { "role": "screen" } }));
    assert_eq!(world[ana].room["members"].as_array().map(Vec::len), Some(249));
    assert_eq!(world[ana].room["members"], world[screen].room["members"]);
}
