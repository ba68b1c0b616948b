//! Bots clear levels, with each other and beside people.

use std::sync::Arc;

use serde_json::json;
use shindig_core::{Act, AnyGame, Millis, Pack, Presence, Registry, Rng, Seat, Setup, Table, To};
use shindig_pixel_pushers::{Input, Level, PixelPushers};

use crate::arena::{level, players, wall};

/// Who sits in seat 0.
#[derive(Clone, Copy, Debug, PartialEq)]
enum First {
    Bot,
    Idler,
    Wanderer,
}

fn game_of(level: impl serde::Serialize) -> Arc<dyn AnyGame> {
    let registry = Registry::new().with::<PixelPushers>();
    let pack = serde_json::to_string(&[level]).unwrap();
    registry.get("pixel-pushers").unwrap().with_pack(&pack).unwrap().pack
}

/// How long the first level took, if it was cleared.
fn clearing_time(game: &dyn AnyGame, setup: Setup, first: First) -> Option<u64> {
    let mut rng = Rng::new(setup.seed);
    let mut table = game.bot_table(setup, To::NOBODY).unwrap();
    if first != First::Bot {
        table.set_bot(Seat(0), None);
    }
    let mut now = Millis::ZERO;
    loop {
        now += Millis(600);
        table.advance(now, &mut |_, _| {});
        if first == First::Wanderer {
            let dx = rng.between(-1..=1) as f32;
            let dy = rng.between(-1..=1) as f32;
            let input = serde_json::to_string(&Input::Move { dx, dy }).unwrap();
            table.game_mut().input_json(now, Seat(0), &input).unwrap();
        }
        if let Some(level) = table.game().results().data["levels"].get(0) {
            return level["timeMs"].as_u64().filter(|_| level["cleared"] == true);
        }
    }
}

fn assert_every_level_is_cleared(count: usize, first: First) {
    for level in Pack::<Level>::built_in().unwrap().iter() {
        let game = game_of(level);
        for seed in 0..3 {
            let time = clearing_time(&*game, Setup::numbered(seed, count), first);
            assert!(time.is_some(), "{} with seed {seed}", level.id);
        }
    }
}

#[test]
fn two_bots_clear_every_level() {
    assert_every_level_is_cleared(2, First::Bot);
}

#[test]
fn eight_bots_clear_every_level() {
    assert_every_level_is_cleared(8, First::Bot);
}

#[test]
fn a_bot_clears_every_level_beside_an_idle_person() {
    assert_every_level_is_cleared(2, First::Idler);
}

#[test]
fn a_bot_clears_every_level_beside_a_clumsy_person() {
    assert_every_level_is_cleared(2, First::Wanderer);
}

#[test]
fn a_bot_gets_the_ball_out_of_a_corner() {
    let game = game_of(level(json!({ "ballStart": { "x": 20, "y": 380 } })));
    let setup = players(2).set("enablePolarityFlip", false);
    assert!(clearing_time(&*game, setup, First::Idler).is_some_and(|time| time < 20_000));
}

#[test]
fn a_bot_walks_round_a_wall_in_a_level_that_its_own_pack_lacks() {
    let game = game_of(level(json!({ "walls": [wall(150.0, 0.0, 1.0, 330.0)] })));
    let mut table = game.bot_table(players(2), To::NOBODY).unwrap();
    let stranger = Registry::new().with::<PixelPushers>();
    table.set_bot(Seat(0), None);
    let bot = stranger.get("pixel-pushers").unwrap().bot(Millis::ZERO, Seat(1), Rng::new(1));
    table.set_bot(Seat(1), bot);
    table.advance(Millis::seconds(17), &mut |_, _| {});
    assert_eq!(table.game().results().data["levelsCleared"], 1);
}

#[test]
fn a_bot_in_the_ninth_seat_clears_a_level() {
    let game = game_of(level(json!({})));
    let mut table = Table::new(game.start(players(8)).unwrap(), To::NOBODY);
    table.game_mut().apply(Millis::ZERO, &Act::Presence(Seat(0), Presence::Leave)).unwrap();
    table.game_mut().apply(Millis::ZERO, &Act::Join("Ivy".into())).unwrap();
    table.set_bot(Seat(8), game.bot(Millis::ZERO, Seat(8), Rng::new(1)));
    table.advance(Millis::seconds(90), &mut |_, _| {});
    assert_eq!(table.game().results().data["levels"][0]["cleared"], true);
}
