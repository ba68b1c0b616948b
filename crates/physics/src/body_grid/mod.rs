//! Finds which of many moving bodies overlap, without trying every pair.

mod layer;

use self::layer::{Body, Layer};
use crate::Circle;

/// How much wider each layer's cells are than those of the one before.
const GROWTH: f32 = 4.0;

/// Circles sorted into square cells, to be made again whenever they have moved.
///
/// It has no bounds. Making one takes time and memory in proportion to the number of bodies,
/// however far apart they are, and a query allocates nothing. Two circles overlap as they do for
/// [`circle_circle`](crate::circle_circle), so those that only touch do not.
#[derive(Clone, Debug)]
pub struct BodyGrid {
    /// Smallest cells first. A body is in the first whose cells are as wide as its radius, so that
    /// one giant does not widen every search.
    layers: Vec<Layer>,
}

impl BodyGrid {
    /// Sorts `bodies`, which are then known by their place in that order. Any `cell_size` finds the
    /// same ones, and the width of a usual query is about the fastest.
    ///
    /// # Panics
    /// If `cell_size` is not positive.
    pub fn new(cell_size: f32, bodies: impl IntoIterator<Item = Circle>) -> Self {
        assert!(cell_size > 0.0, "a grid's cells have a size");
        let mut by_size = vec![(cell_size, Vec::new())];
        for (index, circle) in bodies.into_iter().enumerate() {
            let mut layer = 0;
            while circle.radius > by_size[layer].0 {
                if layer + 1 == by_size.len() {
                    by_size.push((by_size[layer].0 * GROWTH, Vec::new()));
                }
                layer += 1;
            }
            by_size[layer].1.push(Body { index, circle });
        }
        by_size.retain(|(_, bodies)| !bodies.is_empty());
        Self { layers: by_size.iter().map(|(size, bodies)| Layer::new(*size, bodies)).collect() }
    }

    /// The index of each body that overlaps `area`, once. The order is the same on every platform,
    /// but is not that of the indices.
    pub fn near(&self, area: Circle) -> impl Iterator<Item = usize> {
        self.layers.iter().flat_map(move |layer| layer.near(area))
    }

    /// The indices of each two bodies that overlap, once, with the lower one first.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.layers.iter().enumerate().flat_map(move |(number, layer)| {
            layer.bodies().flat_map(move |Body { index, circle }| {
                let alike = layer.near(circle).filter(move |&other| other > index);
                let larger = self.layers[number + 1..].iter().flat_map(move |it| it.near(circle));
                alike.chain(larger).map(move |other| (index.min(other), index.max(other)))
            })
        })
    }
}
