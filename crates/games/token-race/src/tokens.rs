//! Where tokens appear, and who gets them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use shindig_core::{Rng, Seat};

use crate::arena::{Point, SIDE, TILE, Tile};

/// How near a runner's centre must come to a token's.
const REACH: i32 = 50;

/// The most tokens on the field.
pub(crate) const SLOTS: usize = 10;

/// No token appears this near a runner, so none is a gift.
const CLEARANCE: i32 = 2 * TILE;

const CENTRE_LINE_CHANCE: f64 = 0.3;

/// The tokens on the field. Each keeps its slot, so that frames change little.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tokens(pub [Option<Tile>; SLOTS]);

impl Tokens {
    /// Where they are.
    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        self.0.into_iter().flatten()
    }

    /// Adds a mirrored pair, or one on the centre line, if there is room for a pair.
    ///
    /// Whatever rules out a tile also rules out its twin, so the draw favours neither side.
    pub(crate) fn deal(&mut self, runners: [Point; 2], rng: &mut Rng) {
        if self.iter().count() + 2 > SLOTS {
            return;
        }
        let is_free = |tile: Tile| {
            let is_far = |&runner: &Point| tile.distance_squared(runner) >= CLEARANCE.pow(2);
            tile.is_open() && !self.0.contains(&Some(tile)) && runners.iter().all(is_far)
        };
        let middle = SIDE / 2;
        let columns = if rng.chance(CENTRE_LINE_CHANCE) { middle..middle + 1 } else { 0..middle };
        let sites: Vec<_> = columns
            .flat_map(|column| (0..SIDE).map(move |row| Tile::at(column, row)))
            .filter(|&tile| is_free(tile) && is_free(tile.mirrored()))
            .collect();
        let Some(&site) = rng.pick(&sites) else { return };
        let twin = Some(site.mirrored()).filter(|&twin| twin != site);
        for (slot, tile) in self.0.iter_mut().filter(|slot| slot.is_none()).zip([Some(site), twin])
        {
            *slot = tile;
        }
    }

    /// Takes each token that is in reach of a runner who is strictly the closer.
    pub(crate) fn collect(&mut self, runners: [Point; 2]) -> impl Iterator<Item = (Seat, Tile)> {
        self.0.iter_mut().filter_map(move |slot| {
            let tile = (*slot)?;
            let distances = runners.map(|runner| tile.distance_squared(runner));
            let closer = match distances[0].cmp(&distances[1]) {
                Ordering::Less => Seat(0),
                Ordering::Greater => Seat(1),
                Ordering::Equal => return None,
            };
            slot.take_if(|_| distances[closer.index()] <= REACH.pow(2)).map(|tile| (closer, tile))
        })
    }
}
