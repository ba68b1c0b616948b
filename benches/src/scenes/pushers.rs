//! Pixel Pushers with eight players who never stand still.

use std::hint::black_box;
use std::sync::Arc;

use shindig_core::{AnyMatch, Frame, Game, Match, Millis, Pack, Rng, Seat, Setup, To};
use shindig_pixel_pushers::{Input, PixelPushers};
use shindig_protocol::{FrameDecoder, FrameEncoder};

use super::Step;

const PLAYERS: usize = 8;
/// Each level is played from the end of its preview, for less than its time limit.
const PLAY: std::ops::Range<Millis> = Millis::seconds(3)..Millis::seconds(83);

/// Plays the first level of one match after another. One player turns in each tick.
struct Maze {
    starts: Vec<Match<PixelPushers>>,
    game: Match<PixelPushers>,
    headings: Vec<[f32; 2]>,
    ticks: usize,
    frame: Frame,
}

impl Maze {
    fn new() -> Self {
        let pack = Arc::new(Pack::built_in().expect("the levels are built in"));
        let start = |seed: u64| {
            let game = Match::with_pack(Setup::numbered(seed, PLAYERS), Arc::clone(&pack));
            let mut game = game.expect("eight may play");
            game.advance(PLAY.start);
            game
        };
        let starts: Vec<_> = (0..16).map(start).collect();
        let mut rng = Rng::new(1);
        let heading = |_| (rng.unit() * std::f32::consts::TAU).sin_cos().into();
        let layout = PixelPushers::INFO.frame.expect("the game has frames");
        Self {
            game: starts[0].clone(),
            starts,
            headings: (0..4093).map(heading).collect(),
            ticks: 0,
            frame: Frame { layout, ..Frame::default() },
        }
    }

    fn tick(&mut self) {
        self.ticks += 1;
        // Set directly, as the peers do. The `heading` scene times the real way in.
        self.game.game_mut().world.pushers[self.ticks % PLAYERS].heading =
            self.headings[self.ticks % self.headings.len()].into();
        match self.game.deadline().filter(|due| PLAY.contains(due)) {
            Some(due) => self.game.advance(due),
            None => {
                self.starts.rotate_left(1);
                self.game = self.starts[0].clone();
            }
        }
    }

    /// A live room wants one only every second tick.
    fn frame(&mut self) -> &Frame {
        self.frame.at = self.game.now();
        self.frame.values.clear();
        self.game.game().frame(&mut self.frame);
        &self.frame
    }

    fn after(ticks: usize) -> Self {
        let mut maze = Self::new();
        (0..ticks).for_each(|_| maze.tick());
        maze
    }

    fn frames() -> Vec<Frame> {
        let mut maze = Self::new();
        let next = |_| {
            maze.tick();
            maze.tick();
            maze.frame().clone()
        };
        (0..1000).map(next).collect()
    }
}

pub fn tick() -> Step {
    let mut maze = Maze::new();
    Box::new(move || {
        maze.tick();
        maze.game.take_events().for_each(|event| drop(black_box(event)));
    })
}

/// With its events as JSON, since a patch of Colyseus's has them too.
pub fn tick_and_frame() -> Step {
    let mut maze = Maze::new();
    let mut encoder = FrameEncoder::default();
    let mut bytes = Vec::new();
    Box::new(move || {
        maze.tick();
        maze.game.take_events_json(To::ALL, &mut |_, json| _ = black_box(json));
        bytes.clear();
        encoder.encode(maze.frame(), black_box(&mut bytes));
    })
}

/// A heading from JSON to the journal.
pub fn heading() -> Step {
    let Maze { mut game, headings, .. } = Maze::new();
    let round = |value: f32| (value * 100.0).round() / 100.0;
    let json = |[dx, dy]: [f32; 2]| {
        serde_json::to_string(&Input::Move { dx: round(dx), dy: round(dy) }).expect("it is JSON")
    };
    let (inputs, mut count): (Vec<_>, usize) = (headings.into_iter().map(json).collect(), 0);
    Box::new(move || {
        count += 1;
        let seat = Seat((count % PLAYERS) as u8);
        let input = &inputs[count % inputs.len()];
        game.input_json(PLAY.start, seat, input).expect("a heading is accepted");
        if count % 120 == 0 {
            black_box(game.take_journal());
        }
    })
}

pub fn save() -> Step {
    let maze = Maze::after(1200);
    Box::new(move || drop(black_box(maze.game.save_raw())))
}

pub fn restore() -> Step {
    let saved = Maze::after(1200).game.save();
    let pack = Arc::new(Pack::built_in().expect("the levels are built in"));
    Box::new(move || {
        black_box(Match::<PixelPushers>::restore(&saved, Arc::clone(&pack)).expect("it is whole"));
    })
}

pub fn encode() -> Step {
    let frames = Maze::frames();
    let mut encoder = FrameEncoder::default();
    let mut bytes = Vec::new();
    let mut order = (0..frames.len()).cycle();
    Box::new(move || {
        bytes.clear();
        encoder.encode(&frames[order.next().unwrap_or_default()], black_box(&mut bytes));
    })
}

pub fn decode() -> Step {
    let mut encoder = FrameEncoder::default();
    let encode = |frame| {
        let mut bytes = Vec::new();
        encoder.encode(frame, &mut bytes);
        bytes
    };
    let messages: Vec<_> = Maze::frames().iter().map(encode).collect();
    let mut decoder = FrameDecoder::default();
    let mut frame = Frame::default();
    let mut order = (0..messages.len()).cycle();
    Box::new(move || {
        let message = &messages[order.next().unwrap_or_default()];
        decoder.decode(message, black_box(&mut frame)).expect("it follows the last");
    })
}
