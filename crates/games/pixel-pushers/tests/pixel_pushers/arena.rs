//! A match on a level made for the test, with ways to arrange it and let time pass.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde_json::{Value, json};
use shindig_core::{Match, Millis, Pack, Presence, Seat, Setup, Viewer};
use shindig_physics::Vec2;
use shindig_pixel_pushers::{Ball, Event, Input, PixelPushers, Polarity, View};

pub const GOAL: [f32; 2] = [550.0, 350.0];

/// An open field with the ball in the middle, except for `changes`.
pub fn level(changes: Value) -> Value {
    let mut level = json!({
        "id": "open",
        "name": "Open Field",
        "difficulty": "easy",
        "walls": [],
        "ballStart": { "x": 300, "y": 200 },
        "goalZone": { "x": 520, "y": 320, "width": 60, "height": 60 },
        "waypoints": [],
        "playerStartPositions": [{ "x": 50, "y": 50 }, { "x": 50, "y": 100 }, { "x": 50, "y": 150 }],
    });
    level.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    level
}

pub fn wall(x: f32, y: f32, width: f32, height: f32) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

pub fn players(count: usize) -> Setup {
    Setup::numbered(1, count)
}

pub struct Arena(pub Match<PixelPushers>);

impl Arena {
    /// At the start of the first preview.
    pub fn previewing(setup: Setup, changes: Value) -> Self {
        let pack = Pack::load(&json!([level(changes)]).to_string()).unwrap().pack;
        Self(Match::with_pack(setup, Arc::new(pack)).unwrap())
    }

    /// At the start of play, which is 3 s into the match.
    pub fn playing(setup: Setup, changes: Value) -> Self {
        let mut arena = Self::previewing(setup, changes);
        arena.wait(3000);
        arena.events();
        arena
    }

    pub fn open(count: usize) -> Self {
        Self::playing(players(count), json!({}))
    }

    pub fn wait(&mut self, millis: u64) {
        let until = self.now() + Millis(millis);
        self.advance(until);
    }

    pub fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            let due = self.deadline().unwrap();
            self.advance(due);
        }
    }

    pub fn steer(&mut self, seat: u8, dx: f32, dy: f32) {
        self.input(Millis::ZERO, Seat(seat), Input::Move { dx, dy }).unwrap();
    }

    pub fn change(&mut self, seat: Seat, change: Presence) {
        self.presence(Millis::ZERO, seat, change).unwrap();
    }

    pub fn put_ball(&mut self, position: [f32; 2], velocity: [f32; 2]) {
        self.game_mut().world.ball = Ball { position: position.into(), velocity: velocity.into() };
    }

    pub fn put(&mut self, seat: u8, position: [f32; 2]) {
        self.game_mut().world.pushers[usize::from(seat)].position = position.into();
    }

    /// Has `seat` give the ball one push, and stands it aside again.
    pub fn push_once(&mut self, seat: u8) {
        self.put_ball([300.0, 200.0], [0.0; 2]);
        self.put(seat, [264.0, 200.0]);
        self.step_right(seat);
        self.put(seat, [50.0, 50.0]);
        self.ticks(11);
    }

    /// Has `seat` walk for one tick.
    pub fn step_right(&mut self, seat: u8) {
        self.steer(seat, 1.0, 0.0);
        self.ticks(1);
        self.steer(seat, 0.0, 0.0);
    }

    /// Drops the ball on a spot, and runs one tick.
    pub fn roll_to(&mut self, position: [f32; 2]) {
        self.put_ball(position, [0.0; 2]);
        self.ticks(1);
    }

    pub fn ball(&self) -> Ball {
        self.game().world.ball
    }

    pub fn at(&self, seat: u8) -> Vec2 {
        self.game().world.pushers[usize::from(seat)].position
    }

    pub fn seen(&self) -> View {
        self.view(Viewer::Audience)
    }

    pub fn scores(&self) -> Vec<i32> {
        self.seen().players.iter().map(|player| player.score).collect()
    }

    pub fn pushes(&self) -> Vec<u32> {
        self.view(Viewer::Spectator).stats.unwrap().iter().map(|own| own.total_pushes).collect()
    }

    pub fn magnet(&self) -> Option<Seat> {
        let players = self.seen().players;
        players.iter().position(|one| one.polarity == Polarity::Attract).map(|n| Seat(n as u8))
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.take_events().map(|(_, event)| event).collect()
    }

    /// The payloads of the log's actions of one kind.
    pub fn logged(&self, kind: &str) -> Vec<Value> {
        let actions = self.log().actions;
        actions.iter().filter(|action| action.kind == kind).map(|action| action.details()).collect()
    }
}

impl Deref for Arena {
    type Target = Match<PixelPushers>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: [f32; 2]) {
    assert!(actual.abs_diff_eq(expected.into(), 0.02), "{actual} is not {expected:?}");
}
