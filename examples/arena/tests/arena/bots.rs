//! Matches that bots play.

use arena::{Arena, SeenBullet, SeenFighter};
use shindig_core::{Millis, Registry, Seat, Table, To, Viewer};
use shindig_physics::Vec2;

use crate::play::setup;

fn table(seed: u64, players: u8, seconds: u32, watched: To) -> Table {
    let setup = setup(seed, players).set("seconds", seconds);
    Registry::new().with::<Arena>().get("arena").unwrap().bot_table(setup, watched).unwrap()
}

fn fighters(table: &Table) -> impl Iterator<Item = SeenFighter> {
    let frame = table.feed().frame_for(Viewer::Spectator).unwrap();
    frame.entities::<SeenFighter>().map(|(_, fighter)| fighter)
}

#[test]
fn a_bot_finds_and_beats_an_idler_from_either_side() {
    for seed in 0..4 {
        let idler = seed as u8 % 2;
        let mut table = table(seed, 2, 60, To::NOBODY);
        table.set_bot(Seat(idler), None);
        table.advance(Millis::seconds(60), &mut |_, _| {});
        assert_eq!(table.game().results().winners(), [Seat(1 - idler)], "with seed {seed}");
    }
}

#[test]
fn no_bot_stays_in_one_place() {
    let mut table = table(1, 6, 60, To::SPECTATOR);
    let mut anchors = [(Vec2::ZERO, 0); 6];
    for second in 1..60 {
        table.advance(Millis::seconds(second), &mut |_, _| {});
        for fighter in fighters(&table) {
            let place = Vec2::new(fighter.x, fighter.y);
            let (anchor, since) = &mut anchors[usize::from(fighter.seat)];
            if anchor.distance(place) > 100.0 {
                (*anchor, *since) = (place, second);
            }
            assert!(second - *since < 10, "seat {} is stuck at {place}", fighter.seat);
        }
    }
}

#[test]
fn a_hundred_bots_fill_the_map_with_bullets_and_finish() {
    let mut table = table(1, 100, 10, To::SPECTATOR);
    table.advance(Millis::seconds(10), &mut |_, _| {});
    let bullets = |viewer| table.feed().frame_for(viewer).unwrap().entities::<SeenBullet>().count();
    assert!(bullets(Viewer::Spectator) > 600);
    assert!(bullets(Viewer::Player(Seat(0))) < bullets(Viewer::Spectator));
    assert!(table.game().is_over());
    assert_eq!(table.game().results().rankings.len(), 100);
}
