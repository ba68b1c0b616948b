//! A rival who runs for the nearest token, and fumbles now and then as a person does.

use std::collections::VecDeque;

use shindig_core::{Bot, Rng, Sight};

use crate::arena::{Point, SIDE, SPEED};
use crate::tokens::SLOTS;
use crate::{Input, PhaseName, Tile, TokenRace};

/// Each tick. It also breaks the dead heats that two tireless bots would run.
const FUMBLE_CHANCE: f64 = 0.04;
const FUMBLE_TICKS: std::ops::RangeInclusive<i32> = 1..=4;

#[derive(Default)]
pub(crate) struct Rival {
    /// The last heading sent, while the game is sure to hold it.
    heading: Option<Point>,
    fumbling: i32,
}

impl Bot<TokenRace> for Rival {
    fn think(&mut self, sight: &Sight<TokenRace>, rng: &mut Rng) -> Option<Input> {
        if sight.view.phase != PhaseName::Active {
            self.heading = None;
            return None;
        }
        let position = sight.frame.seat::<2>(sight.seat)?.map(|part| part as i32);
        let [_tick, tokens @ ..] = sight.frame.world::<{ SLOTS + 1 }>()?.map(|part| part as i32);
        if self.fumbling > 0 {
            self.fumbling -= 1;
            return None;
        }
        let heading = if rng.chance(FUMBLE_CHANCE) {
            self.fumbling = rng.between(FUMBLE_TICKS);
            [(); 2].map(|()| rng.between(-1..=1))
        } else {
            let goal = next_tile(Tile::under(position), &tokens).map_or(position, Tile::centre);
            [0, 1].map(|axis| ((goal[axis] - position[axis]) / SPEED).signum())
        };
        let [dx, dy] = heading.map(|part| part as f32);
        (self.heading.replace(heading) != Some(heading)).then_some(Input::Move { dx, dy })
    }
}

/// The first step of the shortest way to any token, found by spreading out from all of them.
fn next_tile(from: Tile, tokens: &[i32]) -> Option<Tile> {
    let mut seen = [false; (SIDE * SIDE) as usize];
    let tokens = tokens.iter().map(|&number| Tile::numbered(number));
    let mut frontier: VecDeque<_> = tokens.map(|tile| (tile, tile)).collect();
    while let Some((tile, onward)) = frontier.pop_front() {
        if tile == from {
            return Some(onward);
        }
        if tile.is_open() && !std::mem::replace(&mut seen[tile.number() as usize], true) {
            let neighbour = |[dx, dy]: Point| (Tile::at(tile.column + dx, tile.row + dy), tile);
            frontier.extend([[0, -1], [0, 1], [-1, 0], [1, 0]].map(neighbour));
        }
    }
    None
}
