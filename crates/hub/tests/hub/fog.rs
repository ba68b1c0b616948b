//! Each group of viewers has its own stream of frames.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shindig_core::*;
use shindig_test_games::swarm::{ENTITIES, Fly, Lamp, REACH};

use crate::world::{ANA, BO, CY, World};

const FRAME_MS: u64 = 67;

/// Each client numbers the entities itself.
fn picture(frame: &Frame) -> (Millis, Vec<i32>, Vec<Vec<i32>>) {
    let tables = frame.tables.iter().map(|table| table.values.clone());
    (frame.at, frame.values.clone(), tables.collect())
}

fn lamps(world: &World, phone: usize) -> Vec<u8> {
    let mut seats = Vec::from_iter(world[phone].frame.entities::<Lamp>().map(|(_, one)| one.seat));
    seats.sort();
    seats
}

fn seat(world: &World, phone: usize) -> u8 {
    world[phone].you["seat"].as_u64().unwrap() as u8
}

fn teammates(world: &World) -> [usize; 2] {
    let pairs = [[ANA, BO], [ANA, CY], [BO, CY]].into_iter();
    pairs.clone().find(|&[one, other]| lamps(world, one).contains(&seat(world, other))).unwrap()
}

fn playing(game: &str) -> World {
    let mut world = World::party();
    world.play(ANA, game, json!({}));
    world.input(ANA, json!({ "hatch": 40 }));
    world.wait(2 * FRAME_MS);
    world
}

fn join_as_screen(world: &mut World) -> usize {
    world.hello("TV", json!({ "join": { "role": "screen" } }))
}

#[test]
fn a_player_gets_what_their_own_lamp_shows_and_the_big_screen_gets_no_entity() {
    let mut world = playing("swarm");
    let screen = join_as_screen(&mut world);
    for _ in 0..20 {
        world.wait(FRAME_MS);
        for phone in [ANA, BO, CY] {
            assert_eq!(lamps(&world, phone), [seat(&world, phone)]);
            let frame = &world[phone].frame;
            let (_, lamp) = frame.entities::<Lamp>().next().unwrap();
            assert!(frame.entities::<Fly>().count() > 0);
            assert!(frame.entities::<Fly>().all(|(_, fly)| (fly.x - lamp.x).abs() <= REACH + 0.25));
        }
        assert_eq!(
            picture(&world[screen].frame),
            (world[ANA].frame.at, vec![0, 1, 2], vec![vec![]; 2])
        );
    }
}

#[test]
fn one_who_stalls_and_returns_at_any_tick_has_the_picture_of_a_teammate_who_stayed() {
    let mut world = playing("team-swarm");
    let [stays, stalls] = teammates(&world);
    let id = world[stalls].id.unwrap();
    for round in 0..60 {
        world.hub.set_stalled(world.now(), id, true);
        world.wait(round * 7 % 250);
        world.hub.set_stalled(world.now(), id, false);
        for _ in 0..2 {
            world.wait(FRAME_MS);
            assert_eq!(picture(&world[stalls].frame), picture(&world[stays].frame));
        }
    }
    assert!(world[stays].frame.entities::<Fly>().count() > 0);
}

#[test]
fn one_who_reconnects_at_any_tick_has_the_picture_of_a_teammate_who_stayed() {
    let mut world = playing("team-swarm");
    let [stays, mut drops] = teammates(&world);
    let name = ["Ana", "Bo", "Cy"][drops];
    for round in 0..12 {
        world.hang_up(drops);
        world.wait(1000 + round * 11);
        drops = world.join(name);
        for _ in 0..3 {
            world.wait(FRAME_MS);
            assert_eq!(picture(&world[drops].frame), picture(&world[stays].frame));
        }
    }
}

#[test]
fn a_latecomer_gets_their_teams_picture_and_costs_the_others_no_id() {
    let mut world = playing("team-swarm");
    let lamp_ids = |world: &World| [ANA, BO, CY].map(|one| world[one].frame.tables[0].ids[0]);
    let before = lamp_ids(&world);
    let dee = world.join("Dee");
    world.wait(2 * FRAME_MS);
    let mate = [ANA, BO, CY].into_iter().find(|&one| lamps(&world, one).contains(&3)).unwrap();
    assert_eq!(picture(&world[dee].frame), picture(&world[mate].frame));
    assert_eq!(lamp_ids(&world), before);
}

#[test]
fn one_who_returns_during_a_pause_gets_their_own_frame() {
    let mut world = playing("swarm");
    world.hang_up(BO);
    world.wait(500);
    world.command(ANA, json!({ "type": "pause", "paused": true }));
    world.wait(500);
    let bo = world.join("Bo");
    world.wait(FRAME_MS);
    assert_eq!(lamps(&world, bo), [seat(&world, bo)]);
    assert_eq!(world[bo].frame.at, world[ANA].frame.at);
}

#[test]
fn one_who_is_given_a_place_during_a_pause_gets_its_frame_without_waiting_for_storage() {
    let mut world = playing("swarm");
    let (member, place) = (world[BO].you["member"].clone(), seat(&world, BO));
    world.hang_up(BO);
    world.wait(500);
    world.command(ANA, json!({ "type": "pause", "paused": true }));
    let dee = world.hello("Dee", json!({ "join": { "name": "Dee", "role": "audience" } }));
    world.wait(500);
    assert_eq!(lamps(&world, dee), [0; 0]);
    let newcomer = world[dee].you["member"].clone();
    world.storage_is_slow = true;
    world.command(ANA, json!({ "type": "giveBack", "from": member, "to": newcomer }));
    assert_eq!(seat(&world, dee), place);
    assert_eq!(lamps(&world, dee), [place]);
}

#[test]
fn a_match_keeps_its_fog_through_a_crash() {
    let mut world = playing("swarm");
    world.wait(1500);
    world.crash();
    let phones = ["Ana", "Bo", "Cy"].map(|name| world.join(name));
    let screen = join_as_screen(&mut world);
    world.wait(FRAME_MS);
    for phone in phones {
        assert_eq!(lamps(&world, phone), [seat(&world, phone)]);
    }
    assert_eq!(world[screen].frame.tables.len(), 2);
    assert_eq!(lamps(&world, screen), [0; 0]);
}

#[test]
fn a_frame_past_the_limit_stops_the_match_and_no_client() {
    let mut world = playing("swarm");
    world.input(ANA, json!({ "hatch": 65_000 }));
    world.wait(2 * FRAME_MS);
    assert_eq!(world.finished[0].log.final_results.reason.as_deref(), Some("GAME_ERROR"));
    assert!([ANA, BO, CY].iter().all(|&phone| !world[phone].is_closed));
    assert_ne!(world[ANA].room["phase"], Value::from("PLAYING"));
}

/// Its frames are public. The second one after an input has that many lamps, all with one key.
#[derive(Clone, Serialize, Deserialize)]
struct Glut {
    ticker: Ticker,
    coming: [u32; 3],
}

impl Game for Glut {
    type Settings = ();
    type Content = ();
    type Input = u32;
    type View = ();
    type Event = ();

    const INFO: GameInfo = GameInfo {
        frame: Some(FrameLayout { world: &[], seat: &[] }),
        frame_interval: Ticker::span(1, 15),
        entities: ENTITIES,
        ..GameInfo::new("glut", "Glut", 2, 8)
    };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self { ticker: Ticker::new(cx.now, 15), coming: [0; 3] })
    }

    fn input(&mut self, _: Seat, lamps: u32, _: &mut Context<Self>) -> Result<(), Rejection> {
        self.coming[2] = lamps;
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ticker.due())
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        self.ticker.tick();
        self.coming.rotate_left(1);
        cx.send_frame();
    }

    fn frame(&self, frame: &mut Frame) {
        (0..self.coming[0]).for_each(|_| frame.push_entity(0, Lamp { x: 0.0, seat: 0 }));
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::default()
    }
}

#[test]
fn a_bad_frame_is_not_sent_even_in_the_same_turn_as_a_good_one() {
    for lamps in [2, 40_000] {
        let mut world = World::offering::<Glut>();
        assert_eq!(["Ana", "Bo"].map(|name| world.join(name)), [ANA, BO]);
        world.play(ANA, "glut", json!({}));
        world.wait(2 * FRAME_MS);
        world.input(ANA, json!(lamps));
        world.freeze(3 * FRAME_MS);
        world.wait(FRAME_MS);
        assert_eq!(world.finished[0].log.final_results.reason.as_deref(), Some("GAME_ERROR"));
        assert_eq!(world[BO].frame.entities::<Lamp>().count(), 0);
    }
}
