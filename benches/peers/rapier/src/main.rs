//! One tick of Pixel Pushers' easy levels in rapier2d, with one player turning in each.

#[path = "../../../src/timing.rs"]
mod timing;

use rapier2d::prelude::*;
use serde_json::Value;

const TICK_RATE: f32 = 30.0;
const WALK: f32 = 3.0 * TICK_RATE;
const TICKS_PER_LEVEL: usize = 2400;

fn main() {
    let levels: Vec<Value> = serde_json::from_str(include_str!("../../../../data/levels.json"))
        .expect("the levels are JSON");
    let easy: Vec<_> = levels.iter().filter(|level| level["difficulty"] == "easy").collect();
    let (mut world, mut pushers) = build(easy[0]);
    let mut rng = fastrand::Rng::with_seed(1);
    let heading = |_| Vector::from_angle(rng.f32() * std::f32::consts::TAU) * WALK;
    let headings: Vec<_> = (0..4093).map(heading).collect();
    let mut velocities = [Vector::ZERO; 8];
    let mut ticks = 0;
    let tick = || {
        ticks += 1;
        if ticks % TICKS_PER_LEVEL == 0 {
            (world, pushers) = build(easy[ticks / TICKS_PER_LEVEL % easy.len()]);
        }
        velocities[ticks % 8] = headings[ticks % headings.len()];
        for (&pusher, velocity) in pushers.iter().zip(velocities) {
            world.bodies[pusher].set_linvel(velocity, true);
        }
        world.step();
    };
    println!("{:.1}", timing::nanoseconds(std::time::Duration::from_secs(1), tick));
}

fn build(level: &Value) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let pair = |from: &Value, keys: [&str; 2]| {
        Vector::from(keys.map(|key| from[key].as_f64().expect("it is a number") as f32))
    };
    let list = |key: &str| level[key].as_array().expect("it is a list");
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    let solver = &mut world.integration_parameters;
    // One iteration is its fastest setting; the default is four.
    solver.dt = 1.0 / TICK_RATE;
    solver.length_unit = 50.0;
    solver.num_solver_iterations = 1;

    let field = Vector::new(600.0, 400.0);
    let edges = [Vector::X, -Vector::X, Vector::Y, -Vector::Y].map(|side| (side * field, field));
    let walls =
        list("walls").iter().map(|at| (pair(at, ["x", "y"]), pair(at, ["width", "height"])));
    for (corner, size) in walls.chain(edges) {
        let wall = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0);
        world.colliders.insert(wall.translation(corner + size / 2.0));
    }

    let disc = |at| RigidBodyBuilder::dynamic().translation(pair(at, ["x", "y"])).lock_rotations();
    let ball = ColliderBuilder::ball(20.0).friction(0.0).restitution(0.6);
    world.insert(disc(&level["ballStart"]).linear_damping(0.93), ball);
    // Pushers pass through each other.
    let groups =
        InteractionGroups::all().with_memberships(Group::GROUP_1).with_filter(!Group::GROUP_1);
    let pusher = ColliderBuilder::ball(15.0).friction(0.0).collision_groups(groups);
    let add = |start| world.insert(disc(start), pusher.clone()).0;
    let pushers = list("playerStartPositions").iter().map(add).collect();
    (world, pushers)
}
