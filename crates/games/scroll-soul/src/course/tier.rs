//! Draws one row of platforms.

use std::ops::RangeInclusive;

use shindig_core::Rng;
use shindig_physics::platformer::Movement;

use super::{Kind, Platform};
use crate::scroll::Scroll;
use crate::stage::{MOVEMENT, STAGE, TICK_RATE};

const GAP: RangeInclusive<i32> = 60..=90;
const MIN_WIDTH: i32 = 60;
const MAX_WIDTH: i32 = 120;
const MIN_SWAY: i32 = 30;
const MAX_SWAY: i32 = 100;
/// Kept clear at the sides, and between neighbours.
const MARGIN: i32 = 20;
const LEAST_GUARANTEED_WIDTH: i32 = 30;
/// Random places tried for the guaranteed platform before it goes straight above the last.
const TRIES: u32 = 3;
/// Reach is judged for a slower runner, so that no jump has to be perfect.
const CAREFUL: Movement = Movement { run_speed: MOVEMENT.run_speed * 0.85, ..MOVEMENT };
/// Take-offs tried across one to and fro of the widest sway, as the lava allows no long wait.
const TAKE_OFF_DELAYS: [u32; 7] = [0, 19, 38, 57, 76, 95, 114];

/// Chances in a hundred.
struct Difficulty {
    moving: u32,
    shrinking: u32,
    /// Of a further platform on each side of the guaranteed one.
    neighbour: u32,
}

impl Difficulty {
    fn at(tick: u32) -> Self {
        match tick / TICK_RATE {
            0..30 => Self { moving: 15, shrinking: 5, neighbour: 85 },
            30..60 => Self { moving: 30, shrinking: 20, neighbour: 55 },
            _ => Self { moving: 35, shrinking: 35, neighbour: 30 },
        }
    }

    fn kind(&self, rng: &mut Rng) -> Kind {
        match rng.below(100) {
            roll if roll < self.moving => Kind::Moving,
            roll if roll < self.moving + self.shrinking => Kind::Shrinking,
            _ => Kind::Static,
        }
    }
}

struct Tier {
    y: i32,
    enters_view_at: u32,
    difficulty: Difficulty,
    rng: Rng,
}

/// The one to three platforms above `below`, the guaranteed platform of the tier before. The
/// last of them is guaranteed in turn: it can be reached from `below`, and never vanishes.
pub(super) fn above(
    below: Platform,
    scroll: Scroll,
    mut rng: Rng,
) -> impl Iterator<Item = Platform> {
    let y = below.y - rng.between(GAP);
    let enters_view_at = scroll.tick_at(y);
    let mut tier = Tier { y, enters_view_at, difficulty: Difficulty::at(enters_view_at), rng };
    let guaranteed = tier.guaranteed(&below);
    let (left, right) = guaranteed.extent();
    let neighbours = [tier.neighbour(0, left), tier.neighbour(right, STAGE.width)];
    neighbours.into_iter().flatten().chain([guaranteed])
}

impl Tier {
    fn guaranteed(&mut self, below: &Platform) -> Platform {
        let kind = self.difficulty.kind(&mut self.rng);
        let shape = self.shape(kind, STAGE.width - 2 * MARGIN, LEAST_GUARANTEED_WIDTH);
        let places = places(&shape, 0, STAGE.width);
        let overhead =
            (below.x + (below.sway - shape.sway) / 2).clamp(*places.start(), *places.end());
        (0..TRIES)
            .map(|_| Platform { x: self.rng.between(places.clone()), ..shape })
            .find(|platform| is_in_reach(below, platform))
            .unwrap_or(Platform { x: overhead, ..shape })
    }

    fn neighbour(&mut self, left: i32, right: i32) -> Option<Platform> {
        let kind = self.difficulty.kind(&mut self.rng);
        let room = right - left - 2 * MARGIN;
        let fits = room >= MIN_WIDTH + least_sway(kind);
        (fits && self.rng.below(100) < self.difficulty.neighbour).then(|| {
            let shape = self.shape(kind, room, 0);
            Platform { x: self.rng.between(places(&shape, left, right)), ..shape }
        })
    }

    /// A platform that covers at most `room`, not yet placed. Its width is even, so that its
    /// ends are whole.
    fn shape(&mut self, kind: Kind, room: i32, least_width: i32) -> Platform {
        let width = self.rng.between(MIN_WIDTH..=MAX_WIDTH.min(room - least_sway(kind))) / 2 * 2;
        let fixed = Platform::fixed(0, self.y, width);
        match kind {
            Kind::Static => fixed,
            Kind::Moving => {
                Platform { sway: self.rng.between(MIN_SWAY..=MAX_SWAY.min(room - width)), ..fixed }
            }
            Kind::Shrinking => Platform { shrinks_at: self.enters_view_at, least_width, ..fixed },
        }
    }
}

fn least_sway(kind: Kind) -> i32 {
    if kind == Kind::Moving { MIN_SWAY } else { 0 }
}

/// Each `x` that keeps `shape` a margin clear of `left` and `right`.
fn places(shape: &Platform, left: i32, right: i32) -> RangeInclusive<i32> {
    let inset = MARGIN + shape.width / 2;
    left + inset..=right - inset - shape.sway
}

/// Judged with both platforms at their narrowest, since a player may come at any time.
fn is_in_reach(from: &Platform, to: &Platform) -> bool {
    let narrowest = from.shrunk_at().max(to.shrunk_at());
    let delays = if from.sway + to.sway > 0 { &TAKE_OFF_DELAYS[..] } else { &[0] };
    delays.iter().all(|delay| CAREFUL.can_reach(from, to, narrowest + delay))
}
