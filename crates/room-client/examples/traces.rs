//! Prints traces of the Rust client, under random play, faults and misuse, for the browser's
//! client to repeat. The argument is the first of four seeds.

use shindig_room_client::client::Input;
use shindig_test_games::shared_room::World;

fn main() {
    let first: u64 = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("a seed"));
    for seed in first..first + 4 {
        let mut world = World::new(seed, 3, 0.1);
        for device in &mut world.devices {
            device.trace = Some(Vec::new());
        }
        world.run(100);
        // With storage away and the network calm, queues fill and retries run out.
        let stall = if seed.is_multiple_of(2) { 500 } else { 0 };
        world.stall_storage(stall);
        for second in 0..600 {
            world.is_calm = second < stall;
            world.keeps_playing = second < 150;
            world.run(1);
            misbehave(&mut world);
        }
        for line in world.devices.into_iter().flat_map(|device| device.trace).flatten() {
            let gap = if line.get("name").is_some() { "\n" } else { "" };
            println!("{gap}{line}");
        }
    }
}

fn misbehave(world: &mut World) {
    let rng = &mut world.rng;
    let index = rng.below(3) as usize;
    let device = &mut world.devices[index];
    let run_id = device.run_id(rng.below(4) / 2);
    let pickup = |id: u32, base_points| Input::RecordPickup {
        run_id: run_id.clone(),
        pickup_id: "x".repeat(id as usize % 130) + &id.to_string(),
        base_points,
    };
    let inputs = match rng.below(40) {
        0 | 1 => vec![Input::Visibility { visible: rng.chance(0.6) }],
        2 => vec![Input::Network { up: rng.chance(0.5) }],
        3 => vec![Input::StartRun { run_id, seed: 0 }],
        4 => vec![Input::StartRun { run_id: "🦬".repeat(rng.below(3) as usize * 64), seed: 0 }],
        5 | 6 => {
            let score = 999_999_999 + u64::from(rng.below(3));
            let duration_ticks = 99_999_999 + u64::from(rng.below(3));
            vec![Input::FinishRun { run_id, score, duration_ticks }]
        }
        7 => vec![pickup(0, rng.below(5))],
        8 if rng.chance(0.2) => (0..600).map(|id| pickup(id, 1)).collect(),
        9 if rng.chance(0.3) => {
            device.cookie.0[0] += 1;
            vec![]
        }
        _ => vec![Input::Wake],
    };
    for input in inputs {
        world.input(index, input);
    }
}
