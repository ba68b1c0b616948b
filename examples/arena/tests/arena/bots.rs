//! Matches that bots play.

use arena::{Arena, SeenBullet, SeenFighter};
use shindig_core::{Millis, Output, Registry, Seat, Table, To, Viewer};
use shindig_physics::Vec2;
use shindig_protocol::FrameEncoder;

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

#[test]
fn among_sixteen_bots_a_player_gets_under_a_thousand_bytes_a_second() {
    const SECONDS: u32 = 30;
    const FRAMES: u64 = 15 * SECONDS as u64;
    /// More than the protocol and the WebSocket add to a frame, and to a text.
    const WRAPPERS: (usize, usize) = (4, 60);
    let player = Viewer::Player(Seat(0));
    let mut table = table(1, 16, SECONDS, To::SPECTATOR);
    // The first view, with the map, is sent only once.
    table.advance(Millis::ZERO, &mut |_, _| {});
    let mut encoder = FrameEncoder::default();
    let (mut bytes, mut bullets) = (0, 0);
    for frame in 1..=FRAMES {
        table.advance(Millis(frame * 1000 / 15), &mut |_, output| match output {
            Output::Event(to, json) if to.contains(player) => bytes += json.len() + WRAPPERS.1,
            Output::View(viewer, json) if viewer == player => bytes += json.len() + WRAPPERS.1,
            _ => {}
        });
        let mut encoded = Vec::new();
        encoder.encode(table.feed().frame_for(player).unwrap(), &mut encoded);
        bytes += encoded.len() + WRAPPERS.0;
        let world = table.feed().frame_for(Viewer::Spectator).unwrap();
        bullets += world.entities::<SeenBullet>().count() as u64;
    }
    assert!(bullets / FRAMES >= 120, "only {} bullets were in flight", bullets / FRAMES);
    assert!(bytes < 1000 * SECONDS as usize, "{bytes} bytes");
}
