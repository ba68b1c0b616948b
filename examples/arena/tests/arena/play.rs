//! Short ways to set a match up and to act in it.

use arena::{Arena, Fighter, Heading, SHIELD_TICKS, Wall};
use shindig_core::{Frame, Group, Match, Role, Seat, Setup, Team, Viewer};
use shindig_physics::Vec2;

pub type Game = Match<Arena>;

pub const RED: Group = Group::Team(Team(0));
pub const BLUE: Group = Group::Team(Team(1));
pub const STILL: Heading = Heading { dx: 0, dy: 0, aim_x: 0, aim_y: 0, fire: false };
pub const FIRE_DOWN: Heading = Heading { aim_y: 20, fire: true, ..STILL };
pub const FIRE_RIGHT: Heading = Heading { aim_x: 20, fire: true, ..STILL };

/// Even seats are Red and odd ones Blue. The first two are scouts, the next two heavies, and so on.
pub fn setup(seed: u64, players: u8) -> Setup {
    let teams = (0..players).map(|seat| Team(seat % 2)).collect();
    let roles = (0..players).map(|seat| Role(seat / 2 % 2)).collect();
    Setup { teams, roles, ..Setup::numbered(seed, players.into()) }
}

/// Four players whose shields have worn off. They stand in the corners, out of each other's sight.
pub fn begun() -> Game {
    let mut game = Match::new(setup(7, 4).set("seconds", 60)).unwrap();
    wait(&mut game, SHIELD_TICKS);
    let map = &game.game().map;
    let (right, bottom) = (f32::from(map.width()) - 20.0, f32::from(map.height()) - 20.0);
    for (seat, (x, y)) in (0..).zip([(20.0, 20.0), (right, 20.0), (20.0, bottom), (right, bottom)])
    {
        put(&mut game, seat, Vec2::new(x, y));
    }
    game
}

/// A place on the middle street, which runs from the top to the bottom with no wall or pad.
pub fn on_the_street(game: &Game, y: f32) -> Vec2 {
    Vec2::new(f32::from(game.game().map.width() / 2), y)
}

/// Seat 0 stands on the middle street, with seat 1 `gap` below.
pub fn face_off(gap: f32) -> Game {
    let mut game = begun();
    let top = on_the_street(&game, 20.0);
    put(&mut game, 0, top);
    put(&mut game, 1, top + Vec2::Y * gap);
    game
}

/// Seat 0 stands just left of a tall wall, and seat 1 just right of it.
pub fn across_a_wall() -> (Game, Wall) {
    let mut game = begun();
    let walls = game.view(Viewer::Audience).walls;
    let wall = *walls.iter().find(|wall| wall.height > 100).unwrap();
    put(&mut game, 0, wall.rect().center() - Vec2::X * 40.0);
    put(&mut game, 1, wall.rect().center() + Vec2::X * 40.0);
    (game, wall)
}

pub fn wait(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.advance(game.deadline().unwrap());
    }
}

pub fn steer(game: &mut Game, seat: u8, heading: Heading) {
    game.input(game.now(), Seat(seat), heading).unwrap();
}

/// Fires one shot, and waits until it has landed.
pub fn shoot(game: &mut Game, seat: u8, heading: Heading) {
    steer(game, seat, heading);
    steer(game, seat, STILL);
    while fighter(game, seat).owes_a_shot || !game.game().bullets.is_empty() {
        wait(game, 1);
    }
}

/// In a face-off, seat 0 shoots until seat 1 is down.
pub fn knock_out(game: &mut Game) {
    for _ in 0..fighter(game, 1).health {
        shoot(game, 0, FIRE_DOWN);
    }
    assert!(!fighter(game, 1).is_up());
}

pub fn fighter(game: &Game, seat: u8) -> &Fighter {
    &game.game().fighters[usize::from(seat)]
}

pub fn put(game: &mut Game, seat: u8, position: Vec2) {
    game.game_mut().fighters[usize::from(seat)].position = position;
}

pub fn frame(game: &Game, group: Group) -> Frame {
    let mut frame = Frame::default();
    game.write_frame(group, &mut frame);
    frame
}

/// The seats of the fighters in a group's frame.
pub fn seen(game: &Game, group: Group) -> Vec<u8> {
    frame(game, group).entities::<arena::SeenFighter>().map(|(_, one)| one.seat).collect()
}
