//! Routes round a course's walls, each worked out when a bot first needs it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

use shindig_physics::glam::IVec2;
use shindig_physics::{Vec2, WallGrid};

use crate::{BALL_RADIUS, FIELD, Level, PUSHER_RADIUS};

/// The eight steps between nodes. Step `n ^ 1` undoes step `n`.
const STEPS: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];
/// The step of a node that is at the end of a route, or has no way there.
const STAY: u8 = 8;

/// The step to take at each node.
type Route = Box<[u8]>;

/// The routes of one course.
pub(crate) struct Routes {
    level: Arc<Level>,
    rolling: Grid,
    /// The ball's route to each waypoint, and then to the goal.
    to_targets: Vec<OnceLock<Route>>,
    walking: Grid,
    /// A pusher's route to each node.
    to_nodes: Vec<OnceLock<Route>>,
}

impl Routes {
    pub fn new(level: Arc<Level>, walls: &WallGrid) -> Self {
        // A ball near a wall leaves no room to get behind it, so its routes keep to the middle.
        let rolling = Grid::new(walls, 10.0, BALL_RADIUS, 50.0);
        let walking = Grid::new(walls, 20.0, PUSHER_RADIUS, 20.0);
        let to_targets = vec![OnceLock::new(); level.waypoints.len() + 1];
        let to_nodes = vec![OnceLock::new(); walking.weights.len()];
        Self { level, rolling, to_targets, walking, to_nodes }
    }

    /// Which way the ball should roll, having `reached` that many waypoints.
    pub fn ball_direction(&self, reached: u32, ball: Vec2) -> Vec2 {
        let level = &self.level;
        let build = || self.rolling.route(|_, place| level.is_on_target(reached, place));
        let route = self.to_targets.get(reached as usize).map(|route| route.get_or_init(build));
        let ahead = route.and_then(|route| self.rolling.follow(route, ball, 5));
        (ahead.unwrap_or(level.target(reached)) - ball).normalize_or(Vec2::X)
    }

    /// Which way to walk to get from one place to another.
    pub fn walking_direction(&self, from: Vec2, to: Vec2) -> Vec2 {
        let ahead = self.walking.node_near(to).and_then(|end| {
            let route = self.to_nodes[end].get_or_init(|| self.walking.route(|n, _| n == end));
            self.walking.follow(route, from, 2)
        });
        (ahead.unwrap_or(to) - from).normalize_or_zero()
    }
}

/// Evenly spaced nodes over the field, for a disc of one size.
struct Grid {
    spacing: f32,
    size: IVec2,
    /// What it costs to pass each node; 0 where the disc does not fit.
    weights: Vec<u8>,
}

impl Grid {
    /// Nodes cost more the further they are inside the `comfortable` distance from a wall.
    fn new(walls: &WallGrid, spacing: f32, radius: f32, comfortable: f32) -> Self {
        let size = (FIELD.max() / spacing).as_ivec2() + 1;
        let weight = |n| {
            let place = IVec2::new(n % size.x, n / size.x).as_vec2() * spacing;
            let gaps = walls.all().iter().map(|wall| wall.closest_point(place) - place);
            let room = gaps.map(Vec2::length_squared).fold(f32::MAX, f32::min).sqrt();
            if room < radius { 0 } else { 8 + (comfortable - room).max(0.0) as u8 }
        };
        Self { spacing, size, weights: (0..size.x * size.y).map(weight).collect() }
    }

    fn cell(&self, node: usize) -> IVec2 {
        IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x)
    }

    fn place(&self, node: usize) -> Vec2 {
        self.cell(node).as_vec2() * self.spacing
    }

    fn open_node(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize).filter(|&n| self.weights[n] > 0)
    }

    /// The nearest of the four nodes around `place` that the disc fits at.
    fn node_near(&self, place: Vec2) -> Option<usize> {
        let corner = (place / self.spacing).as_ivec2();
        let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| corner + step);
        let distance = |cell: IVec2| (cell.as_vec2() * self.spacing).distance_squared(place) as u32;
        let open =
            cells.into_iter().filter_map(|cell| Some((distance(cell), self.open_node(cell)?)));
        open.min().map(|(_, node)| node)
    }

    /// The cheapest way from every node to one that `is_end`, by Dijkstra's algorithm.
    fn route(&self, is_end: impl Fn(usize, Vec2) -> bool) -> Route {
        let mut costs = vec![u32::MAX; self.weights.len()];
        let mut route = vec![STAY; self.weights.len()];
        let mut queue = BinaryHeap::new();
        for node in (0..costs.len()).filter(|&n| self.weights[n] > 0 && is_end(n, self.place(n))) {
            costs[node] = 0;
            queue.push(Reverse((0, node)));
        }
        while let Some(Reverse((cost, node))) = queue.pop() {
            for (number, step) in (0..).zip(STEPS) {
                let Some(next) = self.open_node(self.cell(node) + IVec2::from(step)) else {
                    continue;
                };
                // 7 to 5 is near enough the ratio of a diagonal to a side.
                let cost = cost + u32::from(self.weights[next]) * if number < 4 { 5 } else { 7 };
                if cost < costs[next] {
                    costs[next] = cost;
                    route[next] = number ^ 1;
                    queue.push(Reverse((cost, next)));
                }
            }
        }
        route.into()
    }

    /// Where `count` steps of a route lead, unless it ends sooner.
    fn follow(&self, route: &[u8], from: Vec2, count: u32) -> Option<Vec2> {
        let mut node = self.node_near(from)?;
        for taken in 0..count {
            let Some(&[x, y]) = STEPS.get(usize::from(route[node])) else {
                return (taken > 1).then(|| self.place(node));
            };
            node = node.wrapping_add_signed((y * self.size.x + x) as isize);
        }
        Some(self.place(node))
    }
}
